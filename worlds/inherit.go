package worlds

import (
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// inheritance carries a world's state into one that was built from the same scene, with other behaviours.
// Those have the same groups, but may number states, shapes, errands and recipes differently.
type inheritance struct {
	old, new *World
	shapes   []uint64 // by old Ref: the new one, or 0
	sameWays bool     // shapes and errands have the numbers that they had
}

func (w *World) inherit(old *World) {
	h, s := inheritance{old: old, new: w}, w.state
	enabled := h.matchShapes()
	h.dropClaims()
	s.Inherit(old.state.World, func(t *ecs.Table) (there, here []ecs.ID) {
		if who := old.state.Identity.At(t, 0); who != nil {
			return old.groups[who.Group].Components, w.groups[who.Group].Components
		}
		return nil, nil
	})
	for i, shape := range s.Shapes {
		*shape.Enabled = enabled[i]
	}
	w.view.population.Inherit(old.view.population, h.shape)
	s.Restores++
	s.Forgive()
	s.Rearranged()
	h.renumber(s.Variables, old.state.Variables, s.Context(0), old.state.Context(0))
	var starts []func()
	for i, g := range w.groups {
		starts = append(starts, h.group(g, old.groups[i])...)
	}
	for _, start := range starts { // their actions may look at anyone
		start()
	}
}

// matchShapes fills in shapes and sameWays, and returns whether each new shape is to be enabled.
func (h *inheritance) matchShapes() (enabled []bool) {
	was, now := h.old.state, h.new.state
	for _, s := range now.Shapes {
		enabled = append(enabled, *s.Enabled)
	}
	h.shapes, h.sameWays = []uint64{0}, len(was.Shapes) == len(now.Shapes)
	for _, old := range was.Shapes {
		ref := uint64(0)
		if i := slices.IndexFunc(now.Shapes, func(s *state.Shape) bool {
			return s.Name == old.Name && slices.Equal(s.Mesh.Vertices, old.Mesh.Vertices) && !slices.Contains(h.shapes, s.Ref())
		}); i >= 0 {
			ref, enabled[i] = now.Shapes[i].Ref(), *old.Enabled
		}
		h.shapes, h.sameWays = append(h.shapes, ref), h.sameWays && ref == old.Ref()
	}
	// Explaining an entity can add errands, so only those of the loading count.
	h.sameWays = h.sameWays && slices.EqualFunc(was.Errands[:h.old.errands], now.Errands, func(a, b state.Errand) bool {
		return slices.EqualFunc(a.Shapes, b.Shapes, func(a, b *state.Shape) bool { return a.Number == b.Number })
	})
	return enabled
}

func (h *inheritance) shape(ref uint64) uint64 {
	if ref >= uint64(len(h.shapes)) {
		return 0
	}
	return h.shapes[ref]
}

// renumber mends the variables that hold shapes.
func (h *inheritance) renumber(variables, old []*state.Variable, ctx, was *formula.Context) {
	for _, v := range variables {
		if had := state.Find(old, v.Name); v.Read.Type == formula.Shape && had != nil && had.SharesColumn(v) {
			v.Write(ctx, formula.Value{Ref: h.shape(had.Read.Ref(was))})
		}
	}
}

// group completes each member, and returns what starts again those whose states are gone.
func (h *inheritance) group(g, old *group) (starts []func()) {
	s, v := h.new.state, &h.new.view
	traits := g.traits.Inherit(old.traits)
	var states *fsm.Succession
	if g.machine != nil {
		states = g.machine.Succeed(old.machine)
	}
	for _, t := range g.Members.Tables() {
		for _, e := range t.Entities() {
			ctx, was := h.new.about(e), h.old.about(e)
			traits(ctx, was)
			h.renumber(g.Variables, old.Variables, ctx, was)
			if bearing := s.Bearing.At(ctx.Table, ctx.Row); bearing != nil && !h.sameWays {
				*bearing = state.Bearing{}
			}
			if !h.sameWays {
				v.steer.Stray(ctx)
			}
			if states == nil {
				continue
			}
			if before := int(h.old.state.Behaviour.At(was.Table, was.Row).State); states.Carry(ctx, was) {
				v.animate.Inherit(h.new.about(e), h.old.view.animate, was, sameClip(states.State(before), old.chart.States[before]))
				continue
			}
			s.Behaviour.At(ctx.Table, ctx.Row).State, s.Behaviour.At(ctx.Table, ctx.Row).Previous = 0, 0
			starts = append(starts, func() {
				v.places.Release(h.new.about(e)) // the state that would have is gone
				g.machine.Start(h.new.about(e))
				v.animate.Inherit(h.new.about(e), h.old.view.animate, h.old.about(e), false)
			})
		}
	}
	return starts
}

// about returns the first worker's context, turned to an entity.
func (w *World) about(e ecs.Entity) *formula.Context {
	ctx := w.state.Context(0)
	ctx.Table, ctx.Row = w.state.Locate(e)
	return ctx
}

func sameClip(a, b *fsm.State) bool { return sameNode(clipOf(a), clipOf(b)) }

// clipOf returns the key that holds in a state, or nil.
func clipOf(s *fsm.State) *doc.Node {
	for ; s != nil; s = s.Parent {
		if clip := s.Settings.Get("clip"); clip != nil {
			return clip
		}
	}
	return nil
}

func sameNode(a, b *doc.Node) bool {
	return a == b || a != nil && b != nil && a.Key == b.Key && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, sameNode)
}
