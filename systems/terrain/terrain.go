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
	turning := turner{dt: w.Dt}
	for first := span.Start; first < span.End; first += batch {
		end := min(first+batch, span.End)
		s.step(ctx, span, first, end)
		turning.face(w.Orientation.Column(t)[first:end], w.Intents[span.Base+first:], w.Velocity.Column(t)[first:], w.Agent.Column(t)[first:])
	}
}

// step moves the agents of some rows.
func (s *System) step(ctx *formula.Context, span *state.Span, first, end int) {
	w, t, n := s.world, span.Table, end-first
	positions, velocities := w.Position.Column(t)[first:][:n], w.Velocity.Column(t)[first:][:n]
	courses, intents := w.Course.Column(t)[first:][:n], w.Intents[span.Base+first:][:n]
	open, dt := w.Ground.Open(), w.Dt
	for i := range intents {
		p, v, intent := &positions[i], &velocities[i], &intents[i]
		velocity := intent.Velocity.Wide()
		step := velocity.Scale(dt)
		to := p.Add(step.At(0))
		if !(math.Abs(to.X) <= state.MaxDistance && math.Abs(to.Z) <= state.MaxDistance) {
			ctx.Row = first + i
			w.Fault(ctx, span.Group.Pos, strayed(to))
			*intent = state.Intent{} // so that it does not turn either
			continue
		}
		*v = velocity.At(0)
		if !open {
			to = w.Ground.Move(*p, step, w.Agent.At(t, first+i).Radius, w.Off)
			*v = to.Sub(*p).Scale(w.Rate)
		}
		*p, courses[i] = to, intent.Course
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
