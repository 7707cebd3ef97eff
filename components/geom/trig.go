package geom

import "math"

// Taylor series in x², long enough for double precision over the reduced ranges.
var (
	sinSeries = []float64{1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800,
		1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000}
	cosSeries = []float64{1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800,
		1. / 479001600, -1. / 87178291200, 1. / 20922789888000}
	atanSeries = []float64{1, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13,
		-1. / 15, 1. / 17, -1. / 19, 1. / 21, -1. / 23, 1. / 25, -1. / 27}
)

// π/2 in two parts (Cody and Waite 1980). The first has 30 bits, so that its
// product with up to 2²³ quarter turns is exact.
const (
	quarterTurnHigh = 843314857.0 / (1 << 29)
	quarterTurnLow  = math.Pi/2 - quarterTurnHigh
)

// SinCos returns the sine and cosine of x, within 1e-15 for |x| up to a million.
func SinCos(x float64) (sin, cos float64) {
	if !Finite(x) {
		return math.NaN(), math.NaN()
	}
	if math.Abs(x) > 1<<23 {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters := math.Round(x * (2 / math.Pi))
	r := float64(x) - float64(quarters*quarterTurnHigh) - float64(quarters*quarterTurnLow)
	sin, cos = float64(r*polynomial(r*r, sinSeries)), polynomial(r*r, cosSeries)
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	sin, _ := SinCos(x)
	return sin
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	_, cos := SinCos(x)
	return cos
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	sin, cos := SinCos(x)
	return sin / cos
}

// Atan returns the angle in [-π/2, π/2] whose tangent is x.
func Atan(x float64) float64 {
	const sqrt3 = 1.73205080756887729352744634150587236694280525381038
	switch {
	case x < 0:
		return -Atan(-x)
	case x > 1:
		return math.Pi/2 - Atan(1/x)
	case x > 2-sqrt3: // tan 15°: take 30° off
		return math.Pi/6 + atanSmall((float64(x*sqrt3)-1)/(x+sqrt3))
	}
	return atanSmall(x)
}

func atanSmall(x float64) float64 { return float64(x * polynomial(x*x, atanSeries)) }

// Atan2 returns the angle in [-π, π] from the x axis to the point (x, y). It is 0 at the origin.
func Atan2(y, x float64) float64 {
	switch {
	case x == 0 && y == 0:
		return 0
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		x, y = math.Copysign(1, x), math.Copysign(1, y)
	}
	angle := Atan(math.Abs(y / x))
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin returns the angle in [-π/2, π/2] whose sine is x.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos returns the angle in [0, π] whose cosine is x.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }
