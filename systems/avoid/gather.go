package avoid

import (
	"math"

	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// fixed returns a coordinate in fixed point, wrapped round.
func fixed(metres float64) int32 { return int32(int64(metres * (1 / model.Unit))) }

// gatherSpan copies the agents into the grid's order.
func (s *System) gatherSpan(_ int, _ *formula.Context, span *state.Span) {
	w, t := s.world, span.Table
	positions, velocities, agents := w.Position.Column(t), w.Velocity.Column(t), w.Agent.Column(t)
	intents, ranks, walled := w.Intents[span.Base:], s.ranks[span.Base:], !w.Ground.Open()
	for row := span.Start; row < span.End; row++ {
		p, v, a, intent := &positions[row], &velocities[row], &agents[row], &intents[row]
		if walled || intent.Course.Detour != 0 {
			s.divert(intent, *p, v.Flat(), a.Radius)
		}
		rank := int(ranks[row])
		if rank >= len(s.bodies) {
			continue // nobody heeds it
		}
		b, d := &s.bodies[rank], &s.discs[rank]
		b.X, b.Z, b.Y, b.Radius = fixed(p.X), fixed(p.Z), float32(p.Y), float32(a.Radius)
		b.VX, b.VZ, b.FX, b.FZ = float32(v.X), float32(v.Z), intent.Preferred.X, intent.Preferred.Z
		d.Y, d.Radius, d.Push = b.Y, b.Radius, float32(a.Push)+tiny // so two that have none yield alike
		if !a.Collide {
			d.Y = float32(math.NaN())
		}
	}
}
