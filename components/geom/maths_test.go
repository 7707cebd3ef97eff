package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	cases := []struct {
		name         string
		ours, theirs func(float64) float64
		low, high    float64
	}{
		{"Sin", Sin, math.Sin, -7, 7},
		{"Sin far out", Sin, math.Sin, -1e6, 1e6},
		{"Cos", Cos, math.Cos, -1e3, 1e3},
		{"Tan", Tan, math.Tan, -1.5, 1.5},
		{"Atan", Atan, math.Atan, -20, 20},
		{"Asin", Asin, math.Asin, -0.99, 0.99},
		{"Acos", Acos, math.Acos, -0.99, 0.99},
		{"Exp", Exp, math.Exp, -700, 700},
		{"Log", Log, math.Log, 1e-9, 3},
		{"Log of much", Log, math.Log, 1, 1e300},
		{"Tanh", Tanh, math.Tanh, -3, 3},
		{"Pow", func(y float64) float64 { return Pow(1.7, y) }, func(y float64) float64 { return math.Pow(1.7, y) }, -5, 5},
		{"Atan2", func(y float64) float64 { return Atan2(y, -0.3) }, func(y float64) float64 { return math.Atan2(y, -0.3) }, -5, 5},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		for range 20000 {
			x := Lerp(c.low, c.high, random.Float64())
			if got, want := c.ours(x), c.theirs(x); !(math.Abs(got-want) <= 2e-15*max(1, math.Abs(want))) {
				t.Fatalf("%s(%v) = %v, want %v", c.name, x, got, want)
			}
		}
	}
}

func TestSpecialValues(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{Sin(0), 0}, {Cos(0), 1}, {Sin(inf), nan}, {Atan(inf), math.Pi / 2}, {Atan(nan), nan},
		{Atan2(0, 0), 0}, {Atan2(1, 0), math.Pi / 2}, {Atan2(0, -1), math.Pi}, {Acos(1), 0}, {Acos(2), nan},
		{Exp(0), 1}, {Exp(inf), inf}, {Exp(-inf), 0}, {Exp(nan), nan}, {Log(1), 0}, {Log(0), -inf}, {Log(-1), nan},
		{Pow(3, 2), 9}, {Pow(-2, 3), -8}, {Pow(2, -2), 0.25}, {Pow(0, 1.5), 0}, {Pow(-1, 101), -1}, {Pow(-1, 0.3), nan},
		{Tanh(inf), 1}, {Tanh(nan), nan},
		{float64(Int32(nan)), 0}, {float64(Int32(inf)), math.MaxInt32}, {float64(Int32(-2.9)), -2},
	} {
		if got, want := c[0], c[1]; got != want && (got == got || want == want) {
			t.Errorf("case %d is %v, want %v", i, got, want)
		}
	}
}
