package roadmap

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/jostle/jostle/components/geom"
)

// A snapshot does not hold the maps, so one that has been mended must be the one that would be made afresh.
func TestMendingLeavesNoTrace(t *testing.T) {
	for seed := range uint64(2) {
		mendAndCompare(t, seed, []int64{16, usualLoad}[seed%2])
	}
}

func mendAndCompare(t *testing.T, seed uint64, tileLoad int64) {
	y := newYard(3+seed, 50, 45)
	bodies, beyond := newYard(100+seed, 50, 8).blocks(), newYard(200+seed, 70, 3).blocks()
	made := func() *Level {
		l := y.level()
		l.tileLoad = tileLoad
		return l
	}
	mended := made()
	now := Conditions{Off: make([]bool, len(y.crates)), Grid: Grid{Cells{-20, -20, 40, 40}, slices.Repeat([]float32{1}, 1600), 1}}
	for round := range 15 {
		switch round % 3 {
		case 0:
			i := y.IntN(len(now.Off))
			now.Off[i] = !now.Off[i]
		case 1:
			now.Blocks = slices.DeleteFunc(slices.Clone(bodies), func(Block) bool { return y.IntN(6) == 0 })
			if round%2 == 0 { // the level grows
				now.Blocks = slices.SortedFunc(slices.Values(slices.Concat(now.Blocks, beyond)), func(a, b Block) int { return a.Compare(&b) })
			}
		case 2:
			for range 3 {
				now.Grid.Costs[y.IntN(1600)] = []float32{0.5, 5, float32(math.Inf(1))}[y.IntN(3)]
			}
			now.Grid.Stamp++
		}
		if mended.Update(&now); y.IntN(4) == 0 {
			continue // so that changes pile up
		}
		fresh := made()
		fresh.Update(&now)
		if a, b := mended.Map(0.3), fresh.Map(0.3); !slices.Equal(a.nodes, b.nodes) || !slices.Equal(a.edges.Items, b.edges.Items) || !slices.Equal(a.islands, b.islands) {
			t.Fatalf("with seed %d, after %d changes, the map is not as it would be made", seed, round+1)
		}
	}
}

func TestADoorHasOnlyTheWalksNearItTriedAgain(t *testing.T) {
	for _, c := range []struct{ side, crates, mostPercent int }{{200, 600, 1}, {50, 45, 15}} {
		y := newYard(5, float64(c.side), c.crates)
		l := y.level()
		m, now := l.Map(0.2), Conditions{Off: make([]bool, len(y.crates))}
		before := m.walks
		now.Off[7] = true
		l.Update(&now)
		if again := l.Map(0.2).walks - before; again < 1 || 100*again > c.mostPercent*before {
			t.Errorf("of %d walks in %d tiles, %d were tried again", before, len(m.tiles), again)
		}
	}
}

// The reference goes between the middles of cells, in eight directions, and cuts no barred corner.
func TestCostsMatchAGridSearch(t *testing.T) {
	const side = 24
	var f Finder
	for seed := range uint64(6) {
		y, grid := newYard(seed, side, 0), Grid{Cells{0, 0, side, side}, slices.Repeat([]float32{2}, side*side), 1}
		for range 14 + seed/4*500 {
			size := 7 - int(seed/4*6)
			x, z, width, depth, cost := y.IntN(side), y.IntN(side), 1+y.IntN(size), 1+y.IntN(size), []float32{0.5, 1, 2, 4, 9, float32(math.Inf(1))}[y.IntN(6)]
			for i := range width * depth {
				grid.Costs[min(z+i/width, side-1)*side+min(x+i%width, side-1)] = cost
			}
		}
		g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
		for cell := range int32(side * side) {
			g.AddNode(simple.Node(cell))
			x, z := cell%side, cell/side
			for _, d := range [4][2]int32{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
				u, v := x+d[0], z+d[1]
				if u >= 0 && u < side && v >= 0 && geom.Finite(float64(grid.At(x, z)+grid.At(u, v)+grid.At(u, z)+grid.At(x, v))) {
					cost := float64(grid.At(x, z)+grid.At(u, v)) / 2 * math.Hypot(float64(d[0]), float64(d[1]))
					g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(cell), T: simple.Node(v*side + u), W: cost})
				}
			}
		}
		l := levelOf(nil, nil)
		l.Update(&Conditions{Grid: grid})
		middle := func(cell int) geom.Vec3 { return geom.Vec3{X: float64(cell%side) + 0.5, Z: float64(cell/side) + 0.5} }
		ours, theirs, worst := 0.0, 0.0, 0.0
		for range 40 {
			from, to := y.IntN(side*side), y.IntN(side*side)
			best := path.DijkstraFrom(simple.Node(from), g).WeightTo(int64(to))
			if !geom.Finite(best) || from == to {
				continue
			}
			way := f.Find(l.Map(0.1), middle(from), 0.1, Goal{Point: middle(to)}, seed%2 == 0, everyTurn)
			cost := walked(t, l, middle(from), way, 0.1)
			if way.Short || cost > 1.15*best+1 {
				t.Errorf("grid %d, from %v to %v: %g, not %g", seed, middle(from), middle(to), cost, best)
			}
			ours, theirs, worst = ours+cost, theirs+best, max(worst, cost/best)
		}
		if t.Log(ours/theirs, worst, len(l.Map(0.1).edges.Items)); ours > theirs {
			t.Errorf("grid %d: its ways cost %.3f of those in eight directions", seed, ours/theirs)
		}
	}
}
