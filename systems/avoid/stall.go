package avoid

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/internal/state"
)

const (
	stallRadii = 1.5 // the gap to one who stands at which an agent is up against it [0.3 m]

	detourTurn   = math.Pi / 2 // radians a second while it is stalled there
	detourReturn = math.Pi / 8 // and back, at all times
	widestDetour = 0.6 * math.Pi
)

// unstall deals with the lanes that are getting nowhere. One that is up against
// somebody who has arrived at its own goal has arrived too. One that is up
// against anybody else who stands begins to go round.
//
// It writes only to agents that mean to move, and reads only from those that
// mean to stand, so teams do not race.
func (s *System) unstall(t *team, stalled uint8) {
	var side [width]float32
	for _, r := range t.runs {
		for j := r.Start; j < r.End; j++ {
			other := &s.bodies[j]
			if other.FX != 0 || other.FZ != 0 {
				continue
			}
			for rest := stalled; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros8(rest) % width
				x, z, radii := offset(other.X, t.X[i]), offset(other.Z, t.Z[i]), t.Radius[i]+other.Radius
				limit := radii + float32(t.Radius[i]*stallRadii)
				if dot(x, z, x, z) >= limit*limit || dot(x, z, t.FX[i], t.FZ[i]) <= 0 || !level(&t.lanes, i, other.Y, radii) {
					continue
				}
				own, theirs := &s.intent(t.first+i).Course, &s.intent(int(j)).Course
				if own.Goal != 0 && own.Goal == theirs.Goal && theirs.Stage != state.Travelling {
					own.Stage = state.Settled
				}
				side[i] -= cross(t.FX[i], t.FZ[i], x, z) + tiny
			}
		}
	}
	for i := range t.size {
		if intent := s.intent(t.first + i); side[i] != 0 && intent.Avoids && intent.Course.Stage != state.Settled {
			if intent.Course.Detour != 0 {
				side[i] = intent.Course.Detour // it keeps to the side that it chose
			}
			turned := min(abs(intent.Course.Detour)+float32((detourTurn+detourReturn)*s.dt), widestDetour)
			intent.Course.Detour = float32(math.Copysign(float64(turned), float64(side[i])))
		}
	}
}
