package avoid

import (
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// fixed returns a coordinate in fixed point, wrapped round.
func fixed(metres float64) int32 { return int32(int64(metres * (1 / model.Unit))) }

// gatherSpan surveys the agents for the grid, and copies out what the kernels need of them.
func (s *System) gatherSpan(worker int, _ *formula.Context, span *state.Span) {
	w, t, first, n := s.world, span.Table, span.Base+span.Start, span.End-span.Start
	positions, velocities := w.Position.Column(t)[span.Start:][:n], w.Velocity.Column(t)[span.Start:][:n]
	agents, intents := w.Agent.Column(t)[span.Start:][:n], w.Intents[first:][:n]
	bodies, wills, walled := s.bodies[first:][:n], s.wills[first:][:n], !w.Ground.Open()
	for i := range bodies {
		b, p, v, a, intent := &bodies[i], &positions[i], &velocities[i], &agents[i], &intents[i]
		if walled || intent.Course.Detour != 0 {
			s.divert(intent, *p, v.Flat(), a.Radius)
		}
		b.X, b.Z, b.Y, b.Radius = fixed(p.X), fixed(p.Z), float32(p.Y), float32(a.Radius)
		b.VX, b.VZ, b.FX, b.FZ = float32(v.X), float32(v.Z), intent.Preferred.X, intent.Preferred.Z
		push := float32(-1)
		if a.Collide {
			push = float32(a.Push) + model.Tiny // so two that have none yield alike
		}
		wills[i] = will{WX: intent.Velocity.X, WZ: intent.Velocity.Z, Manner: manner(intent), Push: push}
	}
	s.grid.survey(worker, first, positions, agents)
}

func manner(intent *state.Intent) float32 {
	switch {
	case !intent.Avoids:
		return model.Heedless
	case intent.Confined:
		return model.Confined
	}
	return model.Free
}
