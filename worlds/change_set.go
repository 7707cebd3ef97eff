package worlds

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

type assignment struct {
	Name  string  `json:"name"`
	Value literal `json:"value"`
}

type setChange struct {
	Entity ecs.Entity `json:"entity"`
	assignment
}

// Set queues a new value for one of an entity's variables, or for a setting such as "preferred_speed".
// The value is a number of any type, a bool, a [time.Duration], a [geom.Vec3], a [geom.Quat], an
// [ecs.Entity], or a string that names a shape, group or state.
//
// An agent, a particle, or a body that has no keys also has "position", "velocity" and "orientation", and a
// body has "spin", in degrees a second. If the entity is gone, the error is [ecs.ErrStale].
func (w *World) Set(e ecs.Entity, name string, value any) error {
	l, err := literalOf(value)
	if err != nil {
		return fmt.Errorf("setting %s: %w", name, err)
	}
	if w.host.running() {
		// Most that a system sets is variables, which need no wait, and so no allocation.
		if next, err := w.planSet(e, assignment{name, l}); err == nil && next.trait != nil {
			w.write(w.at(e), next)
			return nil
		}
	}
	return w.ask(changes{Set: &setChange{e, assignment{name, l}}})
}

func (c *setChange) String() string { return "setting " + c.Name }

func (c *setChange) check(w *World) error {
	_, err := w.planSet(c.Entity, c.assignment)
	return err
}

func (c *setChange) apply(w *World) error {
	next, err := w.planSet(c.Entity, c.assignment)
	w.write(w.at(c.Entity), next)
	return err
}

// at returns a context about an entity, which leaves the workers' own alone.
func (w *World) at(e ecs.Entity) *formula.Context { return w.reading(&w.host.ctx, e) }

func (w *World) planSet(e ecs.Entity, a assignment) (write, error) {
	g, err := w.groupOf(e)
	if err != nil {
		return write{}, err
	}
	return w.resolve(a, g, e)
}

// write is an assignment that has been found good.
type write struct {
	trait *trait.Trait // or nil, for a part of its motion
	name  string
	value formula.Value
}

var motionTypes = map[string]formula.Type{"position": formula.Vector, "velocity": formula.Vector, "orientation": formula.Rotation, "spin": formula.Vector}

// resolve checks an assignment to a member of a group, or to a new one for entity 0.
func (w *World) resolve(a assignment, g *group, e ecs.Entity) (next write, err error) {
	next = write{trait: g.traits.Setting(a.Name), name: a.Name}
	if next.trait != nil {
		if next.value, err = w.valueOf(a.Value, a.Name, next.trait.Type()); err != nil {
			return next, err
		}
		return next, next.trait.Allows(next.value)
	}
	of, known := motionTypes[a.Name]
	if !known {
		hint := diag.Suggest(a.Name, slices.AppendSeq(g.traits.Names(), maps.Keys(motionTypes)))
		return next, fmt.Errorf("%s has no variable or setting %q%s", g.Name, a.Name, hint)
	}
	if next.value, err = w.valueOf(a.Value, a.Name, of); err != nil {
		return next, err
	}
	const fastest = 1e5
	switch v := next.value.Vector(); {
	case !w.movable(g, e, a.Name):
		err = fmt.Errorf("the %s of this member of %s cannot be set", a.Name, g.Name)
	case a.Name == "position":
		v, err = w.view.population.Footing(g.Group, v)
		next.value = formula.Point(v)
	case v.Len() > fastest:
		err = fmt.Errorf("%s is over the limit of 100,000 a second", a.Name)
	}
	return next, err
}

// movable reports whether a part of an entity's motion is its own, and does not follow from keys, limbs, a chunk or a surface.
func (w *World) movable(g *group, e ecs.Entity, part string) bool {
	s := w.state
	if !g.Has(s.Body.ID()) {
		return part != "spin" && (g.Has(s.Matter.ID()) || g.Has(s.Agent.ID()) && s.Fallen.Get(s.World, e) == nil)
	}
	motion := g.motion
	if e != 0 {
		rigid := s.Rigid.Get(s.World, e)
		if rigid == nil {
			return false
		}
		motion = rigid.Motion
	}
	return motion == state.Dynamic || motion == state.Static && (part == "position" || part == "orientation")
}

func (w *World) write(ctx *formula.Context, next write) {
	s, t, row, v := w.state, ctx.Table, ctx.Row, next.value.Vector()
	if w.host.prober.Forget(); next.trait != nil {
		next.trait.Write(ctx, next.value)
		return
	}
	switch agent := s.Agent.At(t, row); next.name {
	case "position":
		if agent != nil && !s.Ground.Open() {
			v = s.Ground.Eject(v, agent.Radius, s.Off)
		}
		if bearing := s.Bearing.At(t, row); bearing != nil {
			*bearing = state.Bearing{}
		}
		*s.Position.At(t, row) = v
		s.Rearranged()
	case "orientation":
		turn := next.value.Numbers
		if forward := turn.Forward(); agent != nil { // it stays upright
			turn = geom.AxisAngle(geom.Vec3{Y: 1}, geom.Atan2(forward.X, forward.Z))
		}
		*s.Orientation.At(t, row) = turn
	case "velocity":
		*s.Velocity.At(t, row) = v
	case "spin":
		*s.Spin.At(t, row) = v.Scale(geom.Degree)
	}
	s.Wake(state.Self(ctx))
}
