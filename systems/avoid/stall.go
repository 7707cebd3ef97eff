package avoid

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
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
			other := s.body(j)
			if !stands(other) {
				continue
			}
			for rest := stalled; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros8(rest) % width
				if aside, blocked := t.blocks(other, i); blocked {
					arriveBehind(&t.intents[i].Course, &s.intent(int(j)).Course)
					side[i] -= aside
				}
			}
		}
	}
	for i, intent := range t.intents[:t.size] {
		if side[i] != 0 && intent.Avoids && intent.Course.Stage != state.Settled {
			s.widenDetour(&intent.Course, side[i])
		}
	}
}

func stands(b *body) bool { return b.FX == 0 && b.FZ == 0 }

// blocks reports whether a member is up against another, and how far to the side of its way that one is.
func (t *team) blocks(other *body, i int) (aside float32, blocked bool) {
	x, z, radii := offset(other.X, t.X[i]), offset(other.Z, t.Z[i]), t.Radius[i]+other.Radius
	limit := radii + float32(t.Radius[i]*stallRadii)
	if dot(x, z, x, z) >= limit*limit || dot(x, z, t.FX[i], t.FZ[i]) <= 0 || !level(&t.lanes, i, other.Y, radii) {
		return 0, false
	}
	// With the bias, all who meet a row go along it the same way, and not into each other.
	return cross(t.FX[i], t.FZ[i], x, z) - float32(radii*t.Pace[i]*model.KeepRight), true
}

// arriveBehind ends the way of one who is held up by another who has arrived at the same goal.
func arriveBehind(own, theirs *state.Course) {
	if gathered(own, theirs) {
		own.Stage = state.Settled
	}
}

// widenDetour turns a course further aside: to the side of a sign, unless it has chosen one already.
func (s *System) widenDetour(course *state.Course, side float32) {
	turned := min(f32.Abs(course.Detour)+float32((detourTurn+detourReturn)*s.tick.Dt), widestDetour)
	course.Detour = withSign(turned, cmp.Or(course.Detour, side))
}

func withSign(x, of float32) float32 { return float32(math.Copysign(float64(x), float64(of))) }
