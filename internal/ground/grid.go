package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// patch is a triangle in plan with a margin round it. Segments and discs are
// triangles with repeated corners.
type patch struct {
	a, b, c geom.Vec2
	margin  float64
}

func disc(centre geom.Vec2, radius float64) patch { return patch{centre, centre, centre, radius} }

func strip(a, b geom.Vec2, margin float64) patch { return patch{a, b, b, margin} }

// rect is a box in plan.
type rect struct{ low, high geom.Vec2 }

// nowhere is the rect whose union with another is that other.
var nowhere = rect{geom.Vec2{X: math.Inf(1), Z: math.Inf(1)}, geom.Vec2{X: math.Inf(-1), Z: math.Inf(-1)}}

func (r rect) union(s rect) rect {
	return rect{
		geom.Vec2{X: min(r.low.X, s.low.X), Z: min(r.low.Z, s.low.Z)},
		geom.Vec2{X: max(r.high.X, s.high.X), Z: max(r.high.Z, s.high.Z)},
	}
}

func (r rect) overlaps(s rect) bool {
	return r.low.X <= s.high.X && s.low.X <= r.high.X && r.low.Z <= s.high.Z && s.low.Z <= r.high.Z
}

func (r rect) longerSide() float64 { return max(r.high.X-r.low.X, r.high.Z-r.low.Z) }

func (p *patch) bounds() rect {
	west, east := extremes(p.a.X, p.b.X, p.c.X)
	south, north := extremes(p.a.Z, p.b.Z, p.c.Z)
	return rect{geom.Vec2{X: west - p.margin, Z: south - p.margin}, geom.Vec2{X: east + p.margin, Z: north + p.margin}}
}

// extremes is quicker than min and max, which must look out for NaN and -0.
func extremes(a, b, c float64) (least, most float64) {
	if a > b {
		a, b = b, a
	}
	if c < a {
		return c, b
	}
	if c > b {
		return a, c
	}
	return a, b
}

// across returns the range of x that the patch takes up between two values of z.
func (p *patch) across(south, north float64) (west, east float64) {
	south, north = south-p.margin, north+p.margin
	west, east = math.Inf(1), math.Inf(-1)
	for _, edge := range [3][2]geom.Vec2{{p.a, p.b}, {p.b, p.c}, {p.c, p.a}} {
		a, b := edge[0], edge[1]
		if s := whole.above(a.Z-south, b.Z-south).above(north-a.Z, north-b.Z); !s.empty() {
			enter, leave := geom.Lerp(a.X, b.X, s.from), geom.Lerp(a.X, b.X, s.to)
			west, east = min(west, enter, leave), max(east, enter, leave)
		}
	}
	return west - p.margin, east + p.margin
}

// span is a part of a segment, which runs from 0 to 1.
type span struct{ from, to float64 }

var whole = span{0, 1}

func (s span) empty() bool { return !(s.from <= s.to) }

// above returns the part of s where a quantity is not negative, given its values at 0 and 1.
func (s span) above(at0, at1 float64) span {
	switch {
	case at0 < 0 && at1 < 0:
		return span{1, 0}
	case at0 < 0:
		s.from = max(s.from, at0/(at0-at1))
	case at1 < 0:
		s.to = min(s.to, at0/(at0-at1))
	}
	return s
}

// grid numbers square cells row by row. Points outside it belong to the nearest cell.
type grid struct {
	origin         geom.Vec2
	side, perMetre float64
	columns, rows  int
}

var oneCell = grid{side: 1, perMetre: 1, columns: 1, rows: 1}

// newGrid covers r with about the given number of cells, none smaller than finest.
func newGrid(r rect, cells int, finest float64) grid {
	size, n := r.high.Sub(r.low), float64(cells)
	side := max(math.Sqrt(size.X*size.Z/n), r.longerSide()/n, finest)
	return grid{r.low, side, 1 / side, int(size.X/side) + 1, int(size.Z/side) + 1}
}

func (g *grid) cells() int { return g.columns * g.rows }

func (g *grid) column(x float64) int { return slot((x-g.origin.X)*g.perMetre, g.columns) }

func (g *grid) row(z float64) int { return slot((z-g.origin.Z)*g.perMetre, g.rows) }

func slot(x float64, slots int) int {
	if x >= float64(slots) {
		return slots - 1
	}
	if x > 0 {
		return int(x)
	}
	return 0
}

func (g *grid) cell(p geom.Vec2) int { return g.row(p.Z)*g.columns + g.column(p.X) }

func (g *grid) square(cell int) rect {
	low := g.origin.Add(geom.Vec2{X: float64(cell % g.columns), Z: float64(cell / g.columns)}.Scale(g.side))
	return rect{low, low.Add(geom.Vec2{X: g.side, Z: g.side})}
}

// cover visits the cells that p touches, as runs within a row, and perhaps a few more.
func (g *grid) cover(p *patch, visit func(first, last int)) {
	r := p.bounds()
	west, east, south, north := g.column(r.low.X), g.column(r.high.X), g.row(r.low.Z), g.row(r.high.Z)
	slim := east == west || north == south || r.longerSide() < 4*p.margin // its bounds waste little
	for row := south; row <= north; row++ {
		first, last := west, east
		if !slim {
			z := g.origin.Z + float64(float64(row)*g.side)
			low, high := p.across(z-skin, z+g.side+skin)
			first, last = g.column(low), g.column(high)
		}
		if first <= last {
			visit(row*g.columns+first, row*g.columns+last)
		}
	}
}
