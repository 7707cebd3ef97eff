package terrain

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

//go:generate go run ./internal/gen -out facing_amd64.s

// facing returns the way that an agent would face, or zero to stay as it is.
// One that is held up faces where it wants to go, and one that is shoved does not turn.
func facing(intent *state.Intent, velocity geom.Vec2, preferredSpeed float64) geom.Vec2 {
	way, slow := intent.Facing, float64(preferredSpeed*state.Stalled)+float64(intent.Course.Shoved)
	if way == (state.Flat{}) {
		if velocity.Dot(velocity) > slow*slow {
			return velocity
		}
		way = intent.Preferred
	}
	return way.Wide()
}

// batch is how many agents are turned at once.
const batch = 64

// turner turns agents about Y. It works in tangents of half angles, which is
// what a quaternion holds, and so needs trigonometry only when the limit changes.
type turner struct {
	dt      float64
	rate    float64 // the last limit, in degrees a second
	tangent float64 // of half the angle that it allows in a tick
}

func (t *turner) allow(rate float64) {
	if rate != t.rate {
		t.rate, t.tangent = rate, geom.Tan(float64(min(rate*t.dt, 179.9999)*(geom.Degree/2)))
	}
}

// facePlain turns a batch of agents. Each loop is short, so that several agents' roots are under way at once.
func (t *turner) facePlain(orientations []geom.Quat, intents []state.Intent, velocities []geom.Vec3, agents []components.Agent) {
	var scratch [batch]struct {
		way    geom.Vec2 // to face; and then the sine and cosine of half its new angle, at some scale
		length float64
	}
	n := len(orientations)
	turns, intents, velocities, agents := scratch[:n], intents[:n], velocities[:n], agents[:n]
	for i := range turns {
		way := facing(&intents[i], velocities[i].Flat(), agents[i].PreferredSpeed)
		turns[i].way, turns[i].length = way, way.Len()
	}
	for i := range turns {
		if rate := agents[i].MaxTurnRate; rate != t.rate { // which spares a call
			t.allow(rate)
		}
		turn, half := &turns[i], geom.Vec2{X: orientations[i].Y, Z: orientations[i].W}
		forward := geom.Vec2{X: 2 * float64(half.X*half.Z), Z: float64(half.Z*half.Z) - float64(half.X*half.X)}
		sine, cosine := turn.way.Cross(forward), turn.way.Dot(forward)+turn.length
		if !(math.Abs(sine) < cosine*t.tangent) {
			sine, cosine = math.Copysign(t.tangent, sine), 1
		}
		turn.way = half.Scale(cosine).Sub(half.Perp().Scale(sine))
	}
	for i := range turns {
		if turn := &turns[i]; turn.length != 0 {
			half := turn.way.Scale(1 / turn.way.Len())
			orientations[i] = geom.Quat{Y: half.X, W: half.Z}
		}
	}
}
