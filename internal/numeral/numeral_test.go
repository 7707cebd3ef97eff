package numeral

import (
	"math"
	"testing"
)

func TestAppend(t *testing.T) {
	for want, x := range map[string]float64{
		"0": math.Copysign(0, -1), "-2.5": -2.5, "0.3333333333333333": 1.0 / 3, "1000000000": 1e9,
		"0.000001": 1e-6, "1e-07": 1e-7, "1e+21": 1e21, "+Inf": math.Inf(1),
	} {
		if got := string(Append([]byte("x="), x)); got != "x="+want {
			t.Errorf("got %s, want x=%s", got, want)
		}
	}
}
