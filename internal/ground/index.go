package ground

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
)

const (
	coarseCells = 1 << 10 // enough for an index that is searched along lines
	fineCells   = 1 << 14 // for one that is asked about points: most cells of a simple level then hold one item
	mostCells   = 1 << 22
	crowded     = 24 // small items in a cell that earn it a grid of its own
	deepest     = 4
)

// index finds numbered items by where they are in plan. It is a grid whose
// crowded cells hold grids of their own (Jevans and Wyvill 1989), so that a
// detailed square in a vast plain costs no more than it would alone.
type index struct {
	grid
	items bucket.Lists[int32] // by cell
	finer []*index            // by cell; nil when no cell is crowded
}

// newIndex indexes the items from 0 to count-1, with no fewer than some number of cells.
func newIndex(count, fewest int, shape func(item int32) patch) *index {
	items := make([]int32, count)
	bounds, area := nowhere, 0.0
	for i := range items {
		items[i] = int32(i)
		p := shape(int32(i))
		bounds, area = bounds.union(p.bounds()), area+float64(p.b.Sub(p.a).Cross(p.c.Sub(p.a))/2)
	}
	if count == 0 {
		return fillIndex(oneCell, nil, shape, 1)
	}
	// A cell to an item, but no finer for storeys that lie over each other.
	cells := count
	if size := bounds.high.Sub(bounds.low); area > size.X*size.Z && size.X*size.Z > 0 {
		cells = int(float64(count) * (size.X * size.Z / area))
	}
	return fillIndex(newGrid(bounds, min(max(cells, fewest), mostCells), flush), items, shape, 1)
}

func fillIndex(g grid, items []int32, shape func(int32) patch, depth int) *index {
	x := &index{grid: g}
	x.items.Fill(g.cells(), func(put func(cell int, item int32)) {
		for _, item := range items {
			p := shape(item)
			g.cover(&p, func(first, last int) {
				for cell := first; cell <= last; cell++ {
					put(cell, item)
				}
			})
		}
	})
	if depth < deepest {
		x.refine(shape, depth)
	}
	return x
}

// refine divides the crowded cells. Large items do not count, since they would fill the finer cells too.
func (x *index) refine(shape func(int32) patch, depth int) {
	for cell := range x.cells() {
		items, small := x.items.Of(cell), 0
		if len(items) < crowded {
			continue
		}
		for _, item := range items {
			if p := shape(item); p.bounds().longerSide() < x.side/2 {
				small++
			}
		}
		if small < crowded {
			continue
		}
		if x.finer == nil {
			x.finer = make([]*index, x.cells())
		}
		x.finer[cell] = fillIndex(newGrid(x.square(cell), min(small, mostCells), flush), items, shape, depth+1)
	}
}

// at returns the items that may touch p, once each.
func (x *index) at(p geom.Vec2) []int32 {
	for {
		cell := x.cell(p)
		if x.finer == nil || x.finer[cell] == nil {
			return x.items.Of(cell)
		}
		x = x.finer[cell]
	}
}

// near visits the items that may touch p, some more than once.
func (x *index) near(p patch, visit func(items []int32)) {
	x.cover(&p, func(first, last int) {
		if x.finer == nil {
			visit(x.items.Run(first, last))
			return
		}
		for cell := first; cell <= last; cell++ {
			if finer := x.finer[cell]; finer != nil {
				finer.near(p, visit)
			} else {
				visit(x.items.Of(cell))
			}
		}
	})
}

// visits lets a builder see each item once in a search.
type visits []int32

// first reports whether this is the first that the numbered search has seen of the item.
func (v visits) first(search int, item int32) bool {
	seen := v[item] == int32(search)+1
	v[item] = int32(search) + 1
	return !seen
}
