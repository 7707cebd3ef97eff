package geom

import "math"

// Degree is one degree in radians.
const Degree = math.Pi / 180

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Clamp returns x, or the nearer of low and high if it is outside them.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Lerp returns a at t = 0, b at t = 1, and the line through them elsewhere.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// Int32 truncates x toward zero. It saturates, and takes NaN to 0, where Go's
// own conversion differs between architectures.
func Int32(x float64) int32 {
	if x != x {
		return 0
	}
	return int32(Clamp(x, math.MinInt32, math.MaxInt32))
}

// polynomial returns c[0] + c[1]·x + c[2]·x² + ..., by Horner's rule.
func polynomial(x float64, c []float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = float64(sum*x) + c[i]
	}
	return sum
}
