package geom

import "math"

var (
	// (eˣ - 1) / x, for |x| up to ln(2)/2.
	expSeries = []float64{1, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320,
		1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800}
	// 2·atanh(s) / s, in s².
	logSeries = []float64{2, 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19, 2. / 21}
)

// ln 2 in two parts, so that the first times any binary exponent is exact.
const (
	ln2High = 744261118.0 / (1 << 30)
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	if x != x {
		return x
	}
	x = Clamp(x, -800, 800) // past both ends of float64
	doublings := math.Round(x * math.Log2E)
	r := float64(x) - float64(doublings*ln2High) - float64(doublings*ln2Low)
	return math.Ldexp(1+expMinusOne(r), int(doublings))
}

func expMinusOne(small float64) float64 { return float64(small * polynomial(small, expSeries)) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	s, e := (fraction-1)/(fraction+1), float64(exponent)
	return float64(e*ln2High) + (float64(s*polynomial(s*s, logSeries)) + float64(e*ln2Low))
}

// Pow returns x to the power y. Small whole powers are plain products, so Pow(3, 2) is exactly 9.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case whole && math.Abs(y) <= 64:
		product := 1.0
		for n := int(math.Abs(y)); n > 0; n, x = n/2, x*x {
			if n%2 == 1 {
				product *= x
			}
		}
		if y < 0 {
			return 1 / product
		}
		return float64(product)
	case x == 1:
		return 1
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && whole:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	}
	return Exp(y * Log(x))
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	twice := float64(2 * min(math.Abs(x), 20))
	grown := Exp(twice) - 1
	if twice < math.Ln2/2 {
		grown = expMinusOne(twice)
	}
	return math.Copysign(grown/(grown+2), x)
}
