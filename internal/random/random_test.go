package random

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jostle/jostle/components/geom"
)

func TestDrawsHaveTheirMomentsAndNoCorrelation(t *testing.T) {
	const n = 100000
	unit, nextTick, normal := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n {
		entity := Named("people").With(uint64(i))
		unit[i], nextTick[i], normal[i] = entity.With(7).Unit(), entity.With(8).Unit(), entity.Normal()
	}
	for name, c := range map[string][2]float64{
		"uniform mean":     {stat.Mean(unit, nil), 0.5},
		"uniform variance": {12 * stat.Variance(unit, nil), 1},
		"normal mean":      {stat.Mean(normal, nil), 0},
		"normal deviation": {stat.StdDev(normal, nil), 1},
		"between ticks":    {stat.Correlation(unit, nextTick, nil), 0},
		"between entities": {stat.Correlation(unit[1:], unit[:n-1], nil), 0},
	} {
		if math.Abs(c[0]-c[1]) > 0.012 {
			t.Errorf("%s is %v, want %v", name, c[0], c[1])
		}
	}
}

func TestNoiseIsSmoothAndUsesItsRange(t *testing.T) {
	key, way := Named("noise"), geom.Vec3{X: 0.8, Y: 0.5, Z: 0.33}
	for name, f := range map[string]func(float64) float64{
		"Wave":  key.Wave,
		"Noise": func(t float64) float64 { return key.Noise(way.Scale(t)) },
	} {
		low, high := 0.0, 0.0
		for x := -100.0; x < 100; x += 0.01 {
			if step := math.Abs(f(x+0.01) - f(x)); step > 0.04 {
				t.Fatalf("%s jumps by %v at %v", name, step, x)
			}
			low, high = min(low, f(x)), max(high, f(x))
		}
		if low < -1 || low > -0.5 || high < 0.5 || high > 1 {
			t.Errorf("%s spans %v to %v", name, low, high)
		}
	}
}
