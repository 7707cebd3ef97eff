package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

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
