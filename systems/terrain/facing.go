package terrain

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// facing returns the way that an agent would face, or zero to stay as it is.
// One that is held up faces where it wants to go, and one that is shoved does not turn.
func facing(intent *state.Intent, velocity geom.Vec2, preferredSpeed float64) geom.Vec2 {
	if intent.Facing != (state.Flat{}) {
		return intent.Facing.Wide()
	}
	slow := float64(preferredSpeed*state.Stalled) + float64(intent.Course.Shoved)
	if velocity.Dot(velocity) > slow*slow {
		return velocity
	}
	return intent.Preferred.Wide()
}

// turner turns agents about Y. It works in tangents of half angles, which is
// what a quaternion holds, and so needs trigonometry only when the limit changes.
type turner struct {
	dt      float64
	rate    float64 // the last limit, in degrees a second
	tangent float64 // of half the angle that it allows in a tick
}

func (t *turner) turn(q *geom.Quat, toward geom.Vec2, rate float64) {
	if toward == (geom.Vec2{}) {
		return
	}
	if rate != t.rate {
		t.rate, t.tangent = rate, geom.Tan(float64(min(rate*t.dt, 179.9999)*(geom.Degree/2)))
	}
	half := geom.Vec2{X: q.Y, Z: q.W}
	forward := geom.Vec2{X: 2 * float64(half.X*half.Z), Z: float64(half.Z*half.Z) - float64(half.X*half.X)}
	sine, cosine := toward.Cross(forward), toward.Dot(forward)+toward.Len()
	if !(math.Abs(sine) < cosine*t.tangent) {
		sine, cosine = math.Copysign(t.tangent, sine), 1
	}
	half = half.Scale(cosine).Sub(half.Perp().Scale(sine))
	half = half.Scale(1 / half.Len())
	*q = geom.Quat{Y: half.X, W: half.Z}
}
