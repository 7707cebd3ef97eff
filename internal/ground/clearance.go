package ground

import "github.com/jostle/jostle/components/geom"

// clearance knows roughly how far each place is from any wall on any storey, so
// that queries in the open need not look for one.
type clearance struct {
	grid
	rings []uint8 // by cell: how many rings of cells, itself the first, hold no wall
}

const mostRings = 254

func newClearance(walls []wall) clearance {
	if len(walls) == 0 {
		return clearance{oneCell, []uint8{mostRings}}
	}
	// Places outside the grid are as clear as its border, so that is kept off the walls.
	const border, finest = 8, 0.25
	bounds := nowhere
	for i := range walls {
		p := walls[i].patch(border)
		bounds = bounds.union(p.bounds())
	}
	c := clearance{grid: newGrid(bounds, min(max(16*len(walls), 1<<18), mostCells), finest)}
	c.rings = make([]uint8, c.cells())
	for i := range c.rings {
		c.rings[i] = mostRings
	}
	for i := range walls {
		p := walls[i].patch(0)
		c.cover(&p, func(first, last int) { clear(c.rings[first : last+1]) })
	}
	c.spread(0, 0, 1)
	c.spread(c.columns-1, c.rows-1, -1)
	return c
}

// spread is one of the two passes of a chessboard distance transform (Rosenfeld and Pfaltz 1966).
func (c *clearance) spread(firstColumn, firstRow, forward int) {
	rings := func(column, row int) uint8 {
		if uint(column) >= uint(c.columns) || uint(row) >= uint(c.rows) {
			return mostRings
		}
		return c.rings[row*c.columns+column]
	}
	for row := firstRow; uint(row) < uint(c.rows); row += forward {
		for column := firstColumn; uint(column) < uint(c.columns); column += forward {
			before := row - forward
			least := min(rings(column-forward, row), rings(column-1, before), rings(column, before), rings(column+1, before))
			c.rings[row*c.columns+column] = min(rings(column, row), least+1)
		}
	}
}

// exceeds reports whether p is known to be further than distance from every wall.
func (c *clearance) exceeds(p geom.Vec2, distance float64) bool { return c.at(p) > distance }

// at returns a distance from p within which there is no wall.
func (c *clearance) at(p geom.Vec2) float64 {
	return float64(float64(int(c.rings[c.cell(p)])-1) * c.side)
}
