// Package terrain carries out the agents' intents: it moves them over the
// ground and along its walls, and turns them to face their way.
package terrain

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// System moves a world's agents.
type System struct {
	world *state.World
	move  func()
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{world: w}
	s.move = w.Agents.Job(s.moveSpan)
	return s
}

// Move gives each agent its new position, velocity, orientation and course.
func (s *System) Move() {
	s.move()
	s.world.Rearranged()
}

func (s *System) moveSpan(_ int, ctx *formula.Context, span *state.Span) {
	w, t := s.world, span.Table
	positions, velocities, orientations := w.Position.Column(t), w.Velocity.Column(t), w.Orientation.Column(t)
	agents, courses, intents := w.Agent.Column(t), w.Course.Column(t), w.Intents[span.Base:]
	open, dt := w.Ground.Open(), w.Dt
	turning := turner{dt: dt}
	for row := span.Start; row < span.End; row++ {
		p, v, a, intent := &positions[row], &velocities[row], &agents[row], &intents[row]
		velocity := intent.Velocity.Wide()
		step := velocity.Scale(dt)
		to := p.Add(step.At(0))
		if !(math.Abs(to.X) <= state.MaxDistance && math.Abs(to.Z) <= state.MaxDistance) {
			ctx.Row = row
			w.Fault(ctx, span.Group.Pos, strayed(to))
			continue
		}
		*v = velocity.At(0)
		if !open {
			to = w.Ground.Move(*p, step, a.Radius, w.Off)
			*v = to.Sub(*p).Scale(w.Rate)
		}
		*p, courses[row] = to, intent.Course
		turning.turn(&orientations[row], facing(intent, v.Flat(), a.PreferredSpeed), a.MaxTurnRate)
	}
}

func strayed(to geom.Vec3) string {
	if !to.Finite() {
		return "steering gave a velocity that is infinite or NaN"
	}
	return fmt.Sprintf("an agent went past the limit of %g km from the origin", state.MaxDistance/1000)
}

// Evict moves to the nearest free place those whom an obstacle in a box has closed on.
func (s *System) Evict(box geom.Box) {
	w := s.world
	box.Min.Y -= w.Walkable.Height
	for _, g := range w.Agents.Groups {
		for _, t := range g.Members.Tables() {
			positions := w.Position.Column(t)
			for row, a := range w.Agent.Column(t) {
				if box.Grow(a.Radius).Contains(positions[row]) {
					positions[row] = w.Ground.Eject(positions[row], a.Radius, w.Off)
				}
			}
		}
	}
}
