package avoid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// lookAhead is for how many seconds of its way an agent minds obstacles.
const lookAhead = 2.5

func fixed(metres float64) int32 { return int32(int64(metres * (1 / model.Unit))) }

// gatherSpan copies the agents into the grid's order.
func (s *System) gatherSpan(_ int, _ *formula.Context, span *state.Span) {
	w := s.world
	positions, velocities, agents := w.Position.Column(span.Table), w.Velocity.Column(span.Table), w.Agent.Column(span.Table)
	intents, ranks, walled := w.Intents[span.Base:], s.ranks[span.Base:], !w.Ground.Open()
	for row := span.Start; row < span.End; row++ {
		p, v, a, intent := &positions[row], &velocities[row], &agents[row], &intents[row]
		if walled || intent.Course.Detour != 0 {
			s.divert(intent, *p, a.Radius)
		}
		rank := int(ranks[row])
		if rank >= len(s.bodies) {
			continue
		}
		b, d := &s.bodies[rank], &s.discs[rank]
		b.X, b.Z, b.Y, b.Radius = fixed(p.X), fixed(p.Z), float32(p.Y), float32(a.Radius)
		b.VX, b.VZ, b.FX, b.FZ = float32(v.X), float32(v.Z), intent.Preferred.X, intent.Preferred.Z
		d.Y, d.Radius, d.Push = b.Y, b.Radius, float32(a.Push)
		if !a.Collide {
			d.Y = float32(math.NaN())
		}
	}
}

// divert turns an agent's preferred way round obstacles, and round people who stand in it.
func (s *System) divert(intent *state.Intent, p geom.Vec3, radius float64) {
	w, course := s.world, &intent.Course
	preferred := intent.Preferred.Wide()
	pace := preferred.Len()
	if !intent.Avoids || !(pace > 0) {
		course.Detour = 0
		return
	}
	straight := preferred.Scale(1 / pace)
	way := straight
	if intent.Range > 0 && !w.Ground.Open() {
		way = w.Ground.Round(p, way, max(pace*lookAhead, 4*radius), float64(intent.Range), radius, w.Off)
	}
	if course.Detour != 0 {
		way = way.Turn(float64(course.Detour))
		eased := max(abs(course.Detour)-float32(detourReturn*s.dt), 0)
		course.Detour = float32(math.Copysign(float64(eased), float64(course.Detour)))
	}
	if way != straight {
		intent.Preferred = state.Narrow(way.Scale(pace))
		intent.Velocity = intent.Velocity.Add(state.Narrow(way.Sub(straight).Scale(pace)).Scale(s.uptake))
	}
}
