package glb

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/spool"
)

func floats(r *spool.Run) []float32 {
	all := make([]float32, r.Len()/4)
	_, _ = binary.Decode(r.Bytes(), binary.LittleEndian, all)
	return all
}

func TestCurvesPassNearEverySample(t *testing.T) {
	const samples, tolerance = 300, 0.001
	random := rand.New(rand.NewPCG(3, 4))
	for name, c := range map[string]struct {
		at   func(time float64) float64
		most int // keys
	}{
		"ramp":  {func(time float64) float64 { return 2 * time }, 2},
		"pause": {func(time float64) float64 { return min(max(time, 3), 6) }, 3},
		"step":  {func(time float64) float64 { return math.Floor(time / 5) }, 3},
		"wave":  {math.Sin, samples / 2},
		"noise": {func(float64) float64 { return 4 * tolerance * random.Float64() }, samples},
	} {
		var tr track
		var given []float64
		s := new(spool.Spool)
		for i := range samples {
			given = append(given, c.at(float64(i)/30))
			tr.add(s, grain{width: 3, tolerance: tolerance}, float32(i)/30, value{1, float32(given[i])})
		}
		tr.curve.keep()
		keys := figure.Track{Times: floats(tr.curve.times), Values: floats(tr.curve.values)}
		if len(keys.Times) > c.most {
			t.Errorf("the %s has %d keys", name, len(keys.Times))
		}
		for i, want := range given {
			var got figure.Transform
			if keys.Sample(float64(i)/30, &got); math.Abs(got.At.Y-want) > 1.01*tolerance {
				t.Fatalf("sample %d of the %s is %v, not %v", i, name, got.At.Y, want)
			}
		}
	}
}

func TestARotationThatOnlyChangesSignHasNoCurve(t *testing.T) {
	var tr track
	for i, sign := range []float32{1, -1, 1} {
		tr.add(new(spool.Spool), grain{4, 0.001, true}, float32(i), value{0.6 * sign, 0, 0, 0.8 * sign})
	}
	if tr.curve != nil {
		t.Error("it has one")
	}
}
