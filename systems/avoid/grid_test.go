package avoid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/radix"
)

// gathering describes a random crowd: some clumps of agents within a square.
type gathering struct {
	count, clumps     int
	clumpSide, side   float64
	smallest, largest float64 // radii
	centre            geom.Vec3
}

var gatherings = map[string]gathering{
	"one":         {count: 1, clumps: 1, smallest: 0.2, largest: 0.2},
	"at a point":  {count: 150, clumps: 1, smallest: 0.2, largest: 0.2},
	"dense":       {count: 700, clumps: 1, clumpSide: 11, smallest: 0.18, largest: 0.25},
	"sparse":      {count: 500, clumps: 1, clumpSide: 150, smallest: 0.2, largest: 0.2},
	"mixed sizes": {count: 700, clumps: 3, clumpSide: 20, side: 40, smallest: 0.02, largest: 5},
	"every size":  {count: 500, clumps: 8, clumpSide: 3, side: 300, smallest: 0.005, largest: 100},
	"far apart":   {count: 600, clumps: 12, clumpSide: 6, side: 1.9e6, smallest: 0.1, largest: 0.4},
	// Fixed-point coordinates wrap round at this distance.
	"at the wrap": {count: 400, clumps: 1, clumpSide: 12, smallest: 0.2, largest: 0.3, centre: geom.Vec3{X: 32768, Z: -32768}},
}

// sorted returns the grid of such a crowd, and its positions and radii in the grid's order.
func (c gathering) sorted(draw *rand.Rand) (g *grid, at []geom.Vec3, radii []float64) {
	within := func(side float64) geom.Vec3 {
		return geom.Vec3{X: draw.Float64() - 0.5, Z: draw.Float64() - 0.5}.Scale(side)
	}
	clumps := make([]geom.Vec3, c.clumps)
	for i := range clumps {
		clumps[i] = c.centre.Add(within(c.side))
	}
	positions, agents := make([]geom.Vec3, c.count), make([]components.Agent, c.count)
	for i := range positions {
		share := draw.Float64() // cubed, so that giants are few
		positions[i] = clumps[i%c.clumps].Add(within(c.clumpSide))
		agents[i] = components.Agent{Radius: c.smallest * math.Pow(c.largest/c.smallest, share*share*share), Collide: i%10 != 9}
	}
	g = &grid{surveys: make([]survey, 2)}
	g.begin(c.count)
	g.survey(0, 0, positions[:c.count/2], agents[:c.count/2])
	g.survey(1, c.count/2, positions[c.count/2:], agents[c.count/2:])
	g.plan()
	g.file(0, positions)
	g.sort(nil)
	for _, item := range g.items {
		at, radii = append(at, positions[item.Index()]), append(radii, agents[item.Index()].Radius)
	}
	return g, at, radii
}

func TestRunsHoldEveryNeighbourOnce(t *testing.T) {
	for name, c := range gatherings {
		t.Run(name, func(t *testing.T) {
			draw := rand.New(rand.NewPCG(1, 2))
			g, at, radii := c.sorted(draw)
			if want := c.count - c.count/10; len(at) != want {
				t.Fatalf("the grid holds %d, want the %d that others heed", len(at), want)
			}
			var batch team
			for first := 0; first < len(at); first += batch.size {
				batch.form(g, first, len(at))
				own := float32(radii[first])
				h := horizon{sight: own * 13 * draw.Float32(), radius: own, stretch: 1 + 2.5*draw.Float32()}
				batch.scout(g, h)
				held := timesHeld(batch.runs, len(at))
				for j := range at {
					near := func(p geom.Vec3) bool {
						apart := p.Sub(at[j]).Len()
						return apart-radii[j] < float64(h.sight) || apart < (float64(own)+radii[j])*float64(h.stretch)
					}
					if held[j] > 1 || held[j] == 0 && slices.ContainsFunc(at[first:][:batch.size], near) {
						t.Fatalf("the runs of the team at %v hold the agent at %v %d times", at[first], at[j], held[j])
					}
				}
			}
		})
	}
}

func timesHeld(runs []run, count int) []int {
	held := make([]int, count)
	for _, r := range runs {
		for j := r.Start; j < r.End; j++ {
			held[j]++
		}
	}
	return held
}

func TestSeekFindsThePlaceFromAnyHint(t *testing.T) {
	draw := rand.New(rand.NewPCG(3, 4))
	items := make([]radix.Item, 200)
	for i := range items {
		items[i] = radix.New(draw.Uint64N(90), i)
	}
	slices.Sort(items)
	for key := range uint64(92) {
		want, _ := slices.BinarySearch(items, radix.New(key, 0))
		for hint := range len(items) + 40 {
			if got := seek(items, hint, radix.New(key, 0)); got != want {
				t.Fatalf("key %d from hint %d is at %d, want %d", key, hint, got, want)
			}
		}
	}
}
