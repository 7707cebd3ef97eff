package chart

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Census counts where agents are, again and again, in cells that grow with the ground that they cover.
type Census struct {
	counts map[cell]int
	size   float64 // of a cell in plan
	taken  int
}

type cell struct{ x, y, z int }

const (
	cellRadii  = 2.5 // [0.5 m]
	cellHeight = 0.5 // m
	mostCells  = 200_000
	// Those in one column who are so many cells apart in height are on different storeys.
	storeyCells = 4
	mostStoreys = 6
)

// Begin starts a count.
func (c *Census) Begin() {
	c.taken++
	for len(c.counts) > mostCells {
		c.coarsen()
	}
}

// Count adds an agent to the present count. The first sets the size of the cells.
func (c *Census) Count(at geom.Vec3, radius float64) {
	if c.counts == nil {
		c.counts, c.size = map[cell]int{}, max(math.Round(radius*cellRadii*4)/4, min(radius*cellRadii, 0.25))
	}
	c.counts[cell{int(math.Floor(at.X / c.size)), int(math.Round(at.Y / cellHeight)), int(math.Floor(at.Z / c.size))}]++
}

func (c *Census) coarsen() {
	coarse := map[cell]int{}
	for at, n := range c.counts {
		coarse[cell{at.x >> 1, at.y, at.z >> 1}] += n
	}
	c.counts, c.size = coarse, 2*c.size
}

// bounds returns the least and greatest column that holds anyone.
func (c *Census) bounds() (low, high cell) {
	low, high = cell{x: math.MaxInt, z: math.MaxInt}, cell{x: math.MinInt, z: math.MinInt}
	for at := range c.counts {
		low.x, low.z, high.x, high.z = min(low.x, at.x), min(low.z, at.z), max(high.x, at.x), max(high.z, at.z)
	}
	return low, high
}

// storeys returns the heights, from the top, at which people are found over or under others.
// Where nobody is, as on hills, it returns the one at which most are.
func (c *Census) storeys() (heights []int) {
	columns := map[cell][2]int{}
	for at := range c.counts {
		span, seen := columns[cell{at.x, 0, at.z}]
		if !seen {
			span = [2]int{at.y, at.y}
		}
		columns[cell{at.x, 0, at.z}] = [2]int{min(span[0], at.y), max(span[1], at.y)}
	}
	all, stacked, most := map[int]int{}, map[int]int{}, mostStoreys
	for at := range c.counts {
		all[at.y]++
		if span := columns[cell{at.x, 0, at.z}]; span[1]-span[0] >= storeyCells {
			stacked[at.y]++
		}
	}
	if len(stacked) == 0 {
		stacked, most = all, 1
	}
	// A floor has far more cells at its height than the stairs to it have at any of theirs.
	byArea := slices.SortedFunc(maps.Keys(stacked), func(a, b int) int { return cmp.Or(all[b]-all[a], a-b) })
	for _, y := range byArea {
		near := func(other int) bool { return max(y-other, other-y) < storeyCells }
		if len(heights) < most && !slices.ContainsFunc(heights, near) && (len(heights) < 2 || all[y]*5 > all[byArea[0]]) {
			heights = append(heights, y)
		}
	}
	slices.SortFunc(heights, func(a, b int) int { return b - a })
	return heights
}

// nearest returns the place of the storey to which a height belongs.
func nearest(storeys []int, y float64) int {
	away := func(storey int) float64 { return math.Abs(float64(storey)*cellHeight - y) }
	return slices.Index(storeys, slices.MinFunc(storeys, func(a, b int) int { return cmp.Compare(away(a), away(b)) }))
}
