package roadmap

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Cells is a rectangle of the cost grid. Cell (x, y) begins at the world's x and z of those numbers times the cell size.
type Cells struct{ X, Y, Columns, Rows int32 }

// Len returns how many there are.
func (c Cells) Len() int64 { return int64(c.Columns) * int64(c.Rows) }

// Union returns the least rectangle round both.
func (c Cells) Union(d Cells) Cells {
	switch {
	case c.Len() == 0:
		return d
	case d.Len() == 0:
		return c
	}
	x, y := min(c.X, d.X), min(c.Y, d.Y)
	return Cells{x, y, max(c.X+c.Columns, d.X+d.Columns) - x, max(c.Y+c.Rows, d.Y+d.Rows) - y}
}

// Box returns the space over and under them.
func (c Cells) Box(size float64) geom.Box {
	low, high := geom.Vec2{X: float64(c.X), Z: float64(c.Y)}, geom.Vec2{X: float64(c.X + c.Columns), Z: float64(c.Y + c.Rows)}
	return geom.Box{Min: low.Scale(size).At(-far), Max: high.Scale(size).At(far)}
}

// Grid says how many times its length a way costs, on every storey. Infinity bars a cell. Beyond its cells it is 1.
type Grid struct {
	Cells
	Costs []float32 // row by row
	Stamp uint64    // differs between grids that differ
}

// At returns the cost of a cell.
func (g *Grid) At(x, y int32) float32 {
	if x, y = x-g.X, y-g.Y; uint32(x) < uint32(g.Columns) && uint32(y) < uint32(g.Rows) {
		return g.Costs[y*g.Columns+x]
	}
	return 1
}

func barred(cost float32) bool { return cost > math.MaxFloat32 }

// differences returns the least rectangle outside which two grids agree.
func (g *Grid) differences(other *Grid) (found Cells) {
	both := g.Union(other.Cells)
	for y := both.Y; y < both.Y+both.Rows; y++ {
		for x := both.X; x < both.X+both.Columns; x++ {
			if g.At(x, y) != other.At(x, y) {
				found = found.Union(Cells{x, y, 1, 1})
			}
		}
	}
	return found
}

// runs visits each stretch of one cost on the line from a to b, between 0 and 1, until told to stop. The ends are
// measured in cells (Amanatides and Woo 1987).
func (g *Grid) runs(a, b geom.Vec2, visit func(from, to float64, cost float32) bool) {
	enter, leave := slab(a.X, b.X, float64(g.X), float64(g.X+g.Columns), 0, 1)
	enter, leave = slab(a.Z, b.Z, float64(g.Y), float64(g.Y+g.Rows), enter, leave)
	from, cost := 0.0, float32(1)
	if enter < leave {
		first := a.Lerp(b, enter)
		x, y := newAxis(a.X, b.X, first.X), newAxis(a.Z, b.Z, first.Z)
		for t := enter; ; {
			here := float32(1)
			if t < leave {
				here = g.At(x.cell, y.cell)
			} else if leave == 1 {
				break
			}
			if here != cost {
				if t > 0 && !visit(from, t, cost) {
					return
				}
				from, cost = t, here
			}
			if t >= leave {
				break
			}
			// Through a corner it touches all four cells, whichever way it goes.
			if math.Abs(x.next-y.next) < 1e-9 && x.next < 1 {
				if aside := max(g.At(x.cell+x.step, y.cell), g.At(x.cell, y.cell+y.step)); barred(aside) && !visit(x.next, x.next, aside) {
					return
				}
			}
			if x.next < y.next {
				t = min(x.advance(), leave)
			} else {
				t = min(y.advance(), leave)
			}
		}
	}
	visit(from, 1, cost)
}

// slab narrows a stretch of a line to where one of its coordinates is between two values.
func slab(a, b, low, high, from, to float64) (float64, float64) {
	if a == b {
		if a < low || a >= high {
			return 1, 0
		}
		return from, to
	}
	s, t := (low-a)/(b-a), (high-a)/(b-a)
	return max(from, min(s, t)), min(to, max(s, t))
}

// axis steps through the columns or rows that a line crosses.
type axis struct {
	cell, step  int32
	next, apart float64
}

func newAxis(a, b, first float64) axis {
	cell := math.Floor(first)
	switch {
	case b > a:
		return axis{geom.Int32(cell), 1, (cell + 1 - a) / (b - a), 1 / (b - a)}
	case b < a:
		return axis{geom.Int32(cell), -1, (cell - a) / (b - a), 1 / (a - b)}
	}
	return axis{cell: geom.Int32(cell), next: math.Inf(1)}
}

func (a *axis) advance() (t float64) {
	t, a.cell, a.next = a.next, a.cell+a.step, a.next+a.apart
	return t
}

// mean returns the mean cost from a to b, in cells. One who is in a barred cell may walk out of it.
func (g *Grid) mean(a, b geom.Vec2, escape bool) (mean float64) {
	const stranded = 1000 // so that it takes the shortest way out
	g.runs(a, b, func(from, to float64, cost float32) bool {
		if barred(cost) && (from > 0 || to == 1 || !escape) {
			mean = math.Inf(1)
			return false
		}
		if barred(cost) {
			cost = stranded
		}
		mean += float64((to - from) * float64(cost))
		return true
	})
	return mean
}
