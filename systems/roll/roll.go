// Package roll rolls balls over surfaces. Every question that a ball asks of its
// surface starts from its own triangle, so a tick costs the same on any size of mesh.
package roll

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/room"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/surface"
)

const partSize parallel.Grain = 64

const mostSubsteps = 16

// System moves a world's balls.
type System struct {
	world    *state.World
	pitches  []*pitch
	triangle ecs.Component[int32] // that it is on
	dents    denting

	pitch *pitch // whose balls are rolling
	balls []ball
	index near.Index
	pairs []pair
	step  float64 // s

	drive, advance, turn func(worker, part int)
}

// pitch is a surface that has balls.
type pitch struct {
	*surface.Skin
	system *System
	land   *state.Land
	groups []*state.Group
	room   room.Room
	tray   *tray // or nil
}

// ball is one while it rolls.
type ball struct {
	surface.Place
	from          geom.Vec3 // where this substep began
	velocity      geom.Vec3 // in the plane of its triangle
	normal        geom.Vec3 // smoothed
	orientation   geom.Quat
	radius, limit float64
	impact        float64 // the hardest blow of this tick, in N·s

	urge  *state.Urge
	key   random.Key
	group *state.Group
	table *ecs.Table
	row   int
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{world: w, triangle: ecs.Register[int32](w.World, "triangle"), dents: newDenting(w)}
	s.drive, s.advance, s.turn = s.job(s.driveBall), s.job(s.advanceBall), s.job(s.turnBall)
	return s
}

func (s *System) job(do func(*ball)) func(worker, part int) {
	return func(_, part int) {
		for i, end := partSize.Span(part, len(s.balls)); i < end; i++ {
			do(&s.balls[i])
		}
	}
}

// Add makes a group balls on its land, and returns where its members can be put.
func (s *System) Add(g *state.Group) state.Habitat {
	g.Require(s.triangle.ID(), s.world.Impact.ID())
	for _, p := range s.pitches {
		if p.land == g.Land {
			p.groups = append(p.groups, g)
			return p
		}
	}
	s.pitches = append(s.pitches, &pitch{Skin: g.Land.Skin(), system: s, land: g.Land, groups: []*state.Group{g}, tray: trayOf(g.Land)})
	return s.pitches[len(s.pitches)-1]
}

// Roll moves the balls, bounces them off each other and open edges, and notes their tracks on sand.
func (s *System) Roll() {
	pool := s.world.Pool
	for _, s.pitch = range s.pitches {
		s.gather()
		parts := partSize.Parts(len(s.balls))
		pool.Run(parts, s.drive)
		substeps := s.substeps()
		s.step, s.pitch.land.Tracks = s.world.Dt/float64(substeps), s.pitch.land.Tracks[:0]
		for range substeps {
			pool.Run(parts, s.advance)
			s.collide()
			pool.Run(parts, s.turn)
			s.leaveTracks()
		}
		s.store()
		s.world.Rearranged()
	}
}

func (s *System) gather() {
	w := s.world
	s.balls = s.balls[:0]
	for _, g := range s.pitch.groups {
		for _, t := range g.Tables() {
			base, _ := w.Roamers.Ordinal(t, 0)
			for row, settings := range w.Ball.Column(t) {
				s.balls = append(s.balls, ball{
					Place:    surface.Place{At: *w.Position.At(t, row), Triangle: *s.triangle.At(t, row)},
					velocity: *w.Velocity.At(t, row), normal: w.Stance.At(t, row).Normal, orientation: *w.Orientation.At(t, row),
					radius: settings.Radius, limit: settings.MaxSpeed,
					urge: &w.Urges[base+row], key: g.Key.With(uint64(w.Identity.At(t, row).Index)), group: g, table: t, row: row,
				})
			}
		}
	}
}

// substeps returns how many keep every step under the ball's radius, so that
// balls do not pass through each other and tracks follow the curve of the surface.
func (s *System) substeps() int {
	radii := 1.0
	for i := range s.balls {
		radii = max(radii, s.balls[i].velocity.Len()*s.world.Dt/s.balls[i].radius)
	}
	return int(math.Ceil(min(radii, mostSubsteps)))
}

func (s *System) advanceBall(b *ball) {
	b.from = b.At
	if tray := s.pitch.tray; tray != nil {
		tray.rebound(b, s.step)
	}
	if speed := b.velocity.Len(); speed > 0 {
		way, _ := s.pitch.Travel(&b.Place, b.velocity.Unit(), speed*s.step, surface.Bounce)
		b.velocity, b.normal = way.Scale(speed), s.pitch.Normal(b.Place)
	}
}

// turnBall turns a ball by the angle that its step takes to roll without slipping.
func (s *System) turnBall(b *ball) {
	step := b.At.Sub(b.from)
	if axis := b.normal.Cross(step).Unit(); axis != (geom.Vec3{}) {
		b.orientation = geom.AxisAngle(axis, step.Len()/b.radius).Mul(b.orientation).Unit()
	}
}

func (s *System) leaveTracks() {
	if land := s.pitch.land; land.Sand != nil {
		for i := range s.balls {
			b := &s.balls[i]
			land.Tracks = append(land.Tracks, state.Track{From: b.from, To: b.At, Normal: b.normal, Radius: b.radius})
		}
	}
}

func (s *System) store() {
	w := s.world
	for i := range s.balls {
		b := &s.balls[i]
		t, row := b.table, b.row
		*w.Position.At(t, row), *s.triangle.At(t, row) = b.At, b.Triangle
		*w.Velocity.At(t, row), *w.Orientation.At(t, row), *w.Impact.At(t, row) = b.velocity, b.orientation, b.impact
		*w.Stance.At(t, row) = state.Stance{Normal: b.normal, Radius: b.radius, Pace: b.limit, Choosing: true}
	}
}
