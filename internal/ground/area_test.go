package ground

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
)

func TestAreaSize(t *testing.T) {
	slope := build(meshes{ribbon(0, 0, 10, 5)}, nil)
	for name, c := range map[string]struct {
		g    *Ground
		box  geom.Box
		want float64
	}{
		"all":           {slope, geom.Box{}.Grow(math.Inf(1)), 20},
		"cut in plan":   {slope, geom.Box{Min: v(2, -9, 0), Max: v(5, 9, 9)}, 3},
		"cut by height": {slope, geom.Box{Min: v(-99, 1, -99), Max: v(99, 2, 99)}, 4},
		"beside":        {slope, geom.Box{Min: v(11, 0, 0), Max: v(12, 9, 1)}, 0},
		"empty":         {slope, geom.Bound(), 0},
		"flat box":      {build(meshes{plane(9, 9)}, nil), geom.Box{Max: v(2, 0, 3)}, 6},
		"endless":       {build(nil, nil), geom.Box{Min: v(5000, -1, 0), Max: v(5004, 1, 5)}, 20},
		"over endless":  {build(nil, nil), geom.Box{Min: v(0, 1, 0), Max: v(4, 2, 5)}, 0},
	} {
		area := c.g.Area(c.box)
		p, ok := area.Sample(1)
		if math.Abs(area.Size()-c.want) > 0.01 || ok != (c.want > 0) || ok && !c.box.Grow(0.01).Contains(p) {
			t.Errorf("%s: %g m², want %g; drew %v, %v", name, area.Size(), c.want, p, ok)
		}
	}
}

func TestSamplesAreUniformOverEveryStorey(t *testing.T) {
	// Two floors overlap from 3 to 6, a block covers 0 to 1, and a deck is over 8 to 10.
	g := build(meshes{ribbon(0, 0, 0.1, 0, 6, 0), ribbon(3, 0, 10, 0), block(v(0, 0, -1), v(1, 1, 1)), ribbon(8, 3, 10, 3)}, nil)
	area, counts := g.Area(g.Bounds()), map[[2]int]float64{}
	const draws = 60_000
	for i := range uint64(draws) {
		if p, ok := area.Sample(random.Key(7).With(i)); ok {
			counts[[2]int{int(p.X), int(p.Y)}]++
		}
	}
	want := draws * 2 / area.Size()
	for square, count := range counts {
		if len(counts) != 12 || math.Abs(count-want) > 4*math.Sqrt(want) {
			t.Errorf("%v, one of %d places, was drawn %g times, want %.0f", square, len(counts), count, want)
		}
	}
}
