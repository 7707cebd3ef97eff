// Package near finds points by distance. It is a grid of nested cells in which
// only occupied ones exist (Lauterbach et al. 2009), so a far or sparse set
// costs no more to search than a near one.
package near

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/radix"
)

// Point is an entity at a place.
type Point struct {
	At     geom.Vec3
	Entity ecs.Entity
	ID     uint64 // no two are the same, and the lower wins a tie
}

// Index is a set of points. Add them, Build, and then search from any goroutine.
type Index struct {
	added  []Point
	points []Point // cell by cell
	cells  []cell  // a cell's first child follows it
	sorter radix.Sorter
	few    few
}

type cell struct {
	bounds     geom.Box
	lowestID   uint64
	start, end int32 // in points
	second     int32 // child; 0 for a leaf
}

const (
	leafSize = 12
	axisBits = 16
	maxDepth = 2*axisBits + radix.IndexBits // points that share the finest cell are halved by count
)

// Clear empties the index.
func (x *Index) Clear() { x.added = x.added[:0] }

// Add adds a point, which must be finite.
func (x *Index) Add(p Point) { x.added = append(x.added, p) }

// Build readies the points for searching.
func (x *Index) Build() {
	x.points, x.cells = x.points[:0], x.cells[:0]
	if x.few.build(x.added); len(x.added) == 0 {
		return
	}
	bounds := boundsOf(x.added)
	size := bounds.Size()
	scale := (1<<axisBits - 1) / max(size.X, size.Z, 1e-9)
	x.sorter.Resize(len(x.added))
	for i := range x.added {
		at := x.added[i].At.Sub(bounds.Min).Scale(scale)
		x.sorter.Items[i] = radix.New(spread(uint16(at.X))<<1|spread(uint16(at.Z)), i)
	}
	x.sorter.Sort(nil, 1<<(2*axisBits)-1)
	for _, item := range x.sorter.Items {
		x.points = append(x.points, x.added[item.Index()])
	}
	if most := len(x.points)/2 + 1; cap(x.cells) < most {
		x.cells = make([]cell, 0, 2*most) // so that a moving crowd never makes it grow
	}
	x.divide(0, len(x.points))
}

// spread moves bit i to bit 2i, for a Morton code.
func spread(n uint16) uint64 {
	x := uint64(n)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

// divide makes the cell of some points, and those within it. It returns its number.
func (x *Index) divide(start, end int) int32 {
	number := int32(len(x.cells))
	x.cells = append(x.cells, cell{})
	c := cell{start: int32(start), end: int32(end)}
	if points := x.points[start:end]; len(points) <= leafSize {
		c.bounds, c.lowestID = boundsOf(points), lowestID(points)
	} else {
		middle := start + x.split(start, end)
		first := x.divide(start, middle)
		c.second = x.divide(middle, end)
		a, b := &x.cells[first], &x.cells[c.second]
		c.bounds, c.lowestID = a.bounds.Union(b.bounds), min(a.lowestID, b.lowestID)
	}
	x.cells[number] = c
	return number
}

// split returns how many of a cell's points go to its first child.
func (x *Index) split(start, end int) int {
	items := x.sorter.Items[start:end]
	if differing := items[0].Key() ^ items[len(items)-1].Key(); differing != 0 {
		top := uint64(1) << (bits.Len64(differing) - 1)
		return sort.Search(len(items), func(i int) bool { return items[i].Key()&top != 0 })
	}
	// They share the finest cell, as in a tower, or in a crowd with a straggler far away.
	points := x.points[start:end]
	axis := longestAxis(boundsOf(points).Size())
	slices.SortFunc(points, func(a, b Point) int {
		return cmp.Or(cmp.Compare(a.At.Dot(axis), b.At.Dot(axis)), cmp.Compare(a.ID, b.ID))
	})
	return len(points) / 2
}

func longestAxis(size geom.Vec3) geom.Vec3 {
	switch max(size.X, size.Y, size.Z) {
	case size.X:
		return geom.Vec3{X: 1}
	case size.Y:
		return geom.Vec3{Y: 1}
	}
	return geom.Vec3{Z: 1}
}

func lowestID(points []Point) uint64 {
	id := points[0].ID
	for i := range points {
		id = min(id, points[i].ID)
	}
	return id
}

func boundsOf(points []Point) geom.Box {
	box := geom.Box{Min: points[0].At, Max: points[0].At}
	for i := range points {
		box = box.Union(geom.Box{Min: points[i].At, Max: points[i].At})
	}
	return box
}
