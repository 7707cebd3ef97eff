// Package propel makes bodies, and gives the solver what moves them from outside: keys, forces and wind.
package propel

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/state"
)

// System drives a world's bodies and fixtures.
type System struct {
	world    *state.World
	yard     yard
	tracks   []keys.Motion
	anchor   ecs.Component[anchor]
	keyed    []*state.Group
	fixtures []keyedFixture

	pushed *state.Sweep
	forces map[*state.Group]Forces
	push   func()
}

// keyedFixture is one of World.Fixtures that follows its shape's keys.
type keyedFixture struct {
	number int
	shape  *state.Shape
	sizes  *collider.Resizable // nil unless they scale it
}

// anchor is where a keyed body's keys are measured from.
type anchor struct {
	Frame  geom.Pose // of its collider, at the start
	Centre geom.Vec3
	Track  int32 // 1 + its place; 0 if it has no keys
}

// Forces is what acts on a group besides gravity.
type Forces struct {
	ByState []func(*formula.Context) geom.Vec3 // an acceleration, or nil; just one if it has no states
	Wind    func(*formula.Context) geom.Vec3   // or nil
	Drag    func(*formula.Context) float64     // the rate at which a body takes up the wind's velocity
}

// New returns the system of a world, and adds the names of bodies to the vocabulary.
func New(w *state.World) *System {
	s := &System{
		world: w, anchor: ecs.Register[anchor](w.World, "anchor"),
		pushed: w.NewSweep(), forces: map[*state.Group]Forces{},
	}
	s.yard = yard{world: w, system: s}
	s.push = s.pushed.Job(s.pushSpan)
	s.addWords()
	return s
}

// AddFixture makes one of the world's fixtures follow its shape's keys.
func (s *System) AddFixture(fixture int, shape *state.Shape) {
	keyed := keyedFixture{number: fixture, shape: shape}
	if shape.Keys.Scales() {
		keyed.sizes = collider.NewResizable(s.world.Fixtures[fixture].Shape)
	}
	s.fixtures = append(s.fixtures, keyed)
}

// PoseFixtures puts them where they are as this tick begins. Snapshots leave that out, so it comes before any use of them.
func (s *System) PoseFixtures() {
	w := s.world
	for _, keyed := range s.fixtures {
		f, shape := &w.Fixtures[keyed.number], keyed.shape
		next := shape.Keys.At(float64(w.Clock.Tick+1)/w.Rate, shape.Bounds.Centre())
		f.Pose = shape.Offset.Moved(shape.Pose)
		f.Velocity, f.Spin = keys.Pace(f.Pose, next.Moved(shape.Pose), w.Dt)
		if keyed.sizes != nil {
			now := w.SwellingAt(shape.Keys)
			f.Shape, f.Growth, f.Resized = keyed.sizes.At(now.Scale), now.Growth, now.Resized
		}
	}
}

// AddForces has forces act on a group.
func (s *System) AddForces(g *state.Group, forces Forces) {
	g.Require(s.world.Push.ID())
	s.forces[g], s.pushed.Groups = forces, append(s.pushed.Groups, g)
}

// AddKeys lets members of a group follow a track. It returns what starts one on
// it from where it is, to turn about a centre.
func (s *System) AddKeys(g *state.Group, track keys.Motion) func(*formula.Context, geom.Vec3) {
	if !g.Has(s.anchor.ID()) {
		g.Require(s.anchor.ID())
		s.keyed = append(s.keyed, g)
	}
	s.tracks = append(s.tracks, track)
	w, number := s.world, int32(len(s.tracks))
	return func(ctx *formula.Context, centre geom.Vec3) {
		t, row := ctx.Table, ctx.Row
		a := s.anchor.At(t, row)
		*a = anchor{w.Frame(t, row), centre, number}
		w.Rigid.At(t, row).Motion = state.Keyed
		s.put(t, row, s.keyedPose(a, w.Bulk.At(t, row), w.Clock.Tick))
	}
}

// keyedPose returns the position and orientation of a keyed body when a tick begins.
func (s *System) keyedPose(a *anchor, bulk *state.Bulk, tick int64) geom.Pose {
	frame := s.tracks[a.Track-1].At(float64(tick)/s.world.Rate, a.Centre).Moved(a.Frame)
	return geom.Pose{At: frame.Apply(bulk.Centre), Turn: frame.Turn}
}

func (s *System) put(t *ecs.Table, row int, p geom.Pose) {
	*s.world.Position.At(t, row), *s.world.Orientation.At(t, row) = p.At, p.Turn
}

// Drive gives keyed bodies their pace over this tick, and the rest their forces.
func (s *System) Drive() {
	s.forKeyed(func(s *System, t *ecs.Table, row int, a *anchor) {
		w, bulk := s.world, s.world.Bulk.At(t, row)
		now := s.keyedPose(a, bulk, w.Clock.Tick)
		s.put(t, row, now)
		*w.Velocity.At(t, row), *w.Spin.At(t, row) = keys.Pace(now, s.keyedPose(a, bulk, w.Clock.Tick+1), w.Dt)
	})
	if len(s.pushed.Groups) > 0 {
		s.pushed.Cut()
		s.push()
	}
}

// Land puts keyed bodies exactly where their keys say, which the solver's steps only come near.
func (s *System) Land() {
	s.forKeyed(func(s *System, t *ecs.Table, row int, a *anchor) {
		s.put(t, row, s.keyedPose(a, s.world.Bulk.At(t, row), s.world.Clock.Tick+1))
	})
}

func (s *System) forKeyed(do func(s *System, t *ecs.Table, row int, a *anchor)) {
	for _, g := range s.keyed {
		for _, t := range g.Tables() {
			anchors := s.anchor.Column(t)
			for row := range anchors {
				if anchors[row].Track != 0 {
					do(s, t, row, &anchors[row])
				}
			}
		}
	}
}

func (s *System) pushSpan(_ int, ctx *formula.Context, span *state.Span) {
	w, t, forces := s.world, span.Table, s.forces[span.Group]
	if !t.Has(w.Rigid.ID()) {
		return // they are carried
	}
	pushes, velocities, behaviours := w.Push.Column(t), w.Velocity.Column(t), w.Behaviour.Column(t)
	for ctx.Row = span.Start; ctx.Row < span.End; ctx.Row++ {
		push, force := geom.Vec3{}, forces.ByState[0]
		if behaviours != nil {
			force = forces.ByState[behaviours[ctx.Row].State]
		}
		if force != nil {
			push = force(ctx)
		}
		if forces.Wind != nil {
			// This is exact over the tick, so no drag overshoots the wind.
			share := 1 - geom.Exp(float64(-max(forces.Drag(ctx), 0)*w.Dt))
			push = push.Add(forces.Wind(ctx).Sub(velocities[ctx.Row]).Scale(share * w.Rate))
		}
		pushes[ctx.Row] = push
		if !push.Finite() {
			pushes[ctx.Row] = geom.Vec3{}
			w.Fault(ctx, span.Group.Pos, "force or wind is infinite")
		}
	}
}
