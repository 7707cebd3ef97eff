package roadmap

import (
	"iter"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
)

// A tile's load is its bends. One where the cost changes counts for more, since its edges need not graze it.
const (
	usualLoad  = 96 // the most for the tile of the mean bend
	loneLoads  = 3  // a level of one tile, whose ways are exact, may have so many times that
	costWeight = 3

	leastSide = 2 // m
	mostTiles = 1 << 16
	// offset keeps the borders off round numbers, where walls are. It is in tiles.
	offset = 0.381966
)

// layout is square tiles, row by row. The outer ones go on for ever.
type layout struct {
	side          float64
	column, row   int // of the first, counted from the origin
	columns, rows int
}

// lay returns the coarsest layout that bears the load.
func (s *survey) lay() layout {
	box, total := geom.Bound(), int64(0)
	for i := range s.bends {
		box, total = box.Union(geom.Bound(s.bends[i].at.At(0))), total+int64(s.bends[i].load())
	}
	best := layout{columns: 1, rows: 1}
	if total <= loneLoads*s.tileLoad {
		return best
	}
	_, power := math.Frexp(max(box.Size().X, box.Size().Z))
	for side := math.Ldexp(1, power-1); side >= leastSide; side /= 2 {
		y := layout{side: side}
		y.column, y.row = y.line(box.Min.X), y.line(box.Min.Z)
		y.columns, y.rows = y.line(box.Max.X)-y.column+1, y.line(box.Max.Z)-y.row+1
		if y.tiles() > mostTiles {
			break
		}
		best, s.loads = y, reuse.Zeroed(s.loads, y.tiles())
		for i := range s.bends {
			s.loads[y.tileAt(s.bends[i].at)] += s.bends[i].load()
		}
		squares := int64(0)
		for _, load := range s.loads {
			squares += int64(load) * int64(load)
		}
		if squares <= s.tileLoad*total {
			break
		}
	}
	return best
}

func (b *bend) load() int32 {
	if b.turn == 0 {
		return costWeight
	}
	return 1
}

func (y *layout) tiles() int { return y.columns * y.rows }

// line returns the column or row of a coordinate, counted from the origin.
func (y *layout) line(x float64) int { return int(geom.Int32(math.Floor(x/y.side - offset))) }

func (y *layout) cell(p geom.Vec2) (column, row int) {
	if y.side == 0 {
		return 0, 0
	}
	return min(max(y.line(p.X)-y.column, 0), y.columns-1), min(max(y.line(p.Z)-y.row, 0), y.rows-1)
}

func (y *layout) tileAt(p geom.Vec2) int {
	column, row := y.cell(p)
	return row*y.columns + column
}

// square returns the corners that a tile would have if it did not go on for ever.
func (y *layout) square(tile int) (low, high geom.Vec2) {
	low = geom.Vec2{X: float64(y.column+tile%y.columns) + offset, Z: float64(y.row+tile/y.columns) + offset}
	return low.Scale(y.side), low.Add(geom.Vec2{X: 1, Z: 1}).Scale(y.side)
}

// bounds returns all that is in a tile.
func (y *layout) bounds(tile int) geom.Box {
	low, high := y.square(tile)
	box, column, row := geom.Box{}.Grow(far), tile%y.columns, tile/y.columns
	if column > 0 {
		box.Min.X = low.X
	}
	if row > 0 {
		box.Min.Z = low.Z
	}
	if column < y.columns-1 {
		box.Max.X = high.X
	}
	if row < y.rows-1 {
		box.Max.Z = high.Z
	}
	return box
}

// over yields the tiles that a box overlaps in plan.
func (y *layout) over(box geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		west, south := y.cell(box.Min.Flat())
		east, north := y.cell(box.Max.Flat())
		for row := south; row <= north; row++ {
			for column := west; column <= east; column++ {
				if !yield(row*y.columns + column) {
					return
				}
			}
		}
	}
}

// touches reports whether a box overlaps a tile in plan.
func (y *layout) touches(tile int, box geom.Box) bool {
	west, south := y.cell(box.Min.Flat())
	east, north := y.cell(box.Max.Flat())
	column, row := tile%y.columns, tile/y.columns
	return column >= west && column <= east && row >= south && row <= north
}

// spacing is the greatest distance between the nodes on a border.
func (y *layout) spacing() float64 { return y.side / nodesToABorder }

const nodesToABorder = 6

// overlap is how far beyond a tile a node still belongs to it. A way that grazes a corner by a border crosses it there.
func (y *layout) overlap() float64 { return float64(y.spacing() / 2) }
