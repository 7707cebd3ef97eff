package navigate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// Ways visits each leg of the next few turns of every agent's way, and says whether the agent is lost.
func (s *System) Ways(visit func(from, to geom.Vec3, lost bool)) {
	w := s.world
	for _, g := range s.navigators.Groups {
		for _, t := range g.Tables() {
			for row, b := range w.Bearing.Column(t) {
				if b.Asked < w.Clock.Tick || b.Leg == state.Planning {
					continue
				}
				a := s.walker(&state.Span{Table: t}, row)
				for from, i := a.position, a.Next; i < a.Count; i++ {
					to := a.mark(&a.Turns[i])
					visit(from, to, b.Lost)
					from = to
				}
			}
		}
	}
}
