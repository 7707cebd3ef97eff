package worlds

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// Frame is what can be seen of a world at one tick.
type Frame struct {
	Tick     int64
	Time     float64
	Groups   []Group
	Entities []Entity // in order of ID
	Scenery  []Scenery
	Surfaces []Surface

	world *World
}

// Group is a count of a group's members.
type Group struct {
	Name    string
	Count   int
	States  []State // by number
	Surface int     // the place in Frame.Surfaces of the one that they live on, or -1
}

// State is a count of the members in one state.
type State struct {
	Name  string
	Leaf  bool // it holds no others; only these have members
	Count int
}

// Entity is one entity in a frame.
type Entity struct {
	Handle       ecs.Entity
	ID           uint64
	Index        uint32 // its order in its group, as made
	Look         Look
	Group, State int32 // places in Frame.Groups and its States; State is -1 if it has no behaviour
	Position     geom.Vec3
	Velocity     geom.Vec3
	Orientation  geom.Quat
	Radius       float64
	Normal       geom.Vec3 // of the surface that a walker or ball is on
	Hop          float32   // how far a walker is through its hop, from 0 to 1; 0 while it waits
	Model        *Model    // of a body that is seen
	Marked       bool      // a preview has found that this fragment would break away

	// Color is clear unless the scene gives one. Where the scene colours by a
	// number, Ramp says which, and Level runs along it from 0 to 1.
	Color color.RGBA
	Level float32
	Ramp  *Ramp
}

// Look is what an entity is drawn as. It is 0 for a chunk, of which the fragments are seen.
type Look uint8

const (
	Person Look = iota + 1
	Pac
	Ghost
	Ball
	Sand
	Body
)

// Ramp is a number that is shown as colour.
type Ramp struct {
	By        string
	Low, High float64
}

// Scenery is a shape of the terrain, or an obstacle that is switched on.
type Scenery struct {
	Name    string
	Mesh    *geom.Mesh // which is never changed
	Terrain bool
	Color   color.RGBA // clear unless the scene gives one

	// If it has keys, its mesh is scaled and then posed.
	Keyed bool
	Pose  geom.Pose
	Scale float64
}

// view is a world's frame, and the scratch for making it.
type view struct {
	Frame
	showing
	fresh bool
	order radix.Sorter
	rows  []ecs.Entity
	ctx   formula.Context
}

// Groups counts the members of each group, in the scene's order. It costs less than Frame.
func (w *World) Groups() []Group {
	groups := make([]Group, len(w.groups))
	for i, g := range w.groups {
		groups[i] = Group{Name: g.Name, Count: g.Members.Len(), Surface: slices.Index(w.view.lands, g.Land)}
		if g.chart == nil {
			continue
		}
		for _, s := range g.chart.States {
			groups[i].States = append(groups[i].States, State{Name: s.Name, Leaf: s.Leaf()})
		}
		for _, t := range g.Members.Tables() {
			for _, b := range w.state.Behaviour.Column(t) {
				groups[i].States[b.State].Count++
			}
		}
	}
	return groups
}

// Frame returns the present frame. It is good until the next Step or Restore.
func (w *World) Frame() *Frame {
	v, s := &w.view, w.state
	if v.fresh {
		return &v.Frame
	}
	v.fresh, v.Tick, v.Time, v.Groups = true, s.Clock.Tick, s.Time(), w.Groups()
	v.world, v.Surfaces = w, w.surfaces(v.Surfaces[:0])
	v.Scenery, v.rows, v.order.Items = v.Scenery[:0], v.rows[:0], v.order.Items[:0]
	for _, shape := range s.Shapes {
		if *shape.Enabled && (shape.Terrain || shape.Obstacle != nil) {
			v.Scenery = append(v.Scenery, Scenery{
				Name: shape.Name, Mesh: shape.Mesh, Terrain: shape.Terrain, Color: shape.Color,
				Keyed: shape.Keys != nil, Pose: shape.Offset.Pose, Scale: shape.Offset.Scale,
			})
		}
	}
	for _, g := range w.groups {
		for _, t := range g.Members.Tables() {
			for row, who := range s.Identity.Column(t) {
				v.rows, v.order.Items = append(v.rows, t.Entities()[row]), append(v.order.Items, radix.New(who.ID, len(v.rows)))
			}
		}
	}
	v.order.Sort(s.Pool, s.Clock.NextID)
	v.Entities = state.Resized(v.Entities, len(v.rows))
	for i, item := range v.order.Items {
		w.describe(v.rows[item.Index()], &v.Entities[i])
	}
	return &v.Frame
}

// reading returns a context in which looking at an entity cannot stop the run.
func (w *World) reading(e ecs.Entity) *formula.Context {
	ctx := &w.view.ctx
	*ctx = formula.Context{Moment: uint64(w.Tick()), Fault: func(*formula.Context, diag.Pos, string) {}}
	ctx.Table, ctx.Row = w.state.Locate(e)
	return ctx
}

func (w *World) describe(handle ecs.Entity, e *Entity) {
	s, ctx := w.state, w.reading(handle)
	t, row := ctx.Table, ctx.Row
	who := s.Identity.At(t, row)
	*e = Entity{
		Handle: handle, ID: who.ID, Index: who.Index, Look: w.groups[who.Group].look, Group: int32(who.Group), State: -1,
		Position: *s.Position.At(t, row), Velocity: *s.Velocity.At(t, row), Orientation: *s.Orientation.At(t, row),
	}
	if agent := s.Agent.At(t, row); agent != nil {
		e.Radius = agent.Radius
	}
	if bulk := s.Bulk.At(t, row); bulk != nil && e.Look == Body {
		e.Model, e.Marked = w.view.models[bulk.Collider], w.view.activate.Marked(t, row)
		e.Radius = e.Model.radius
	}
	if stance := s.Stance.At(t, row); stance != nil {
		e.Radius, e.Normal = stance.Radius, stance.Normal
	}
	if hop := s.Hop.At(t, row); hop != nil && hop.Next != hop.Face {
		e.Hop = float32(hop.Done) / float32(hop.Ticks)
	}
	if b := s.Behaviour.At(t, row); b != nil {
		e.State = int32(b.State)
	}
	if tint := &w.groups[who.Group].tints[max(e.State, 0)]; tint.Colour != nil {
		e.Color = tint.Colour(ctx)
	} else if tint.Level != nil {
		e.Level, e.Ramp = float32(tint.Level(ctx)), (*Ramp)(tint.Ramp)
	}
}
