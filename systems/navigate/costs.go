package navigate

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/roadmap"
)

// Limits on the cost grid.
const (
	mostCells = 1 << 22
	furthest  = 1 << 26 // cells from the origin
	leastCost = 0.01
	mostCost  = 1e6
)

// Patch is new costs for a rectangle of the grid.
type Patch struct {
	roadmap.Cells
	Costs []float32 // row by row
}

// CheckCells returns why a rectangle cannot be part of the grid, or nil.
func (*System) CheckCells(x, y, columns, rows int64) error {
	switch {
	case columns < 1 || rows < 1:
		return fmt.Errorf("%d by %d is no cells", columns, rows)
	case columns > mostCells || rows > mostCells || columns*rows > mostCells:
		return fmt.Errorf("%d by %d cells is more than the limit of %d in the grid", columns, rows, mostCells)
	case min(x, y) < -furthest || max(x, y) > furthest:
		return fmt.Errorf("the cell (%d, %d) is past the limit of %d from the origin", x, y, furthest)
	}
	return nil
}

// Check returns why a patch cannot follow those that have been applied, and others that cover some cells, or nil.
func (s *System) Check(p *Patch, queued roadmap.Cells) error {
	if err := s.CheckCells(int64(p.X), int64(p.Y), int64(p.Columns), int64(p.Rows)); err != nil {
		return err
	}
	if int64(len(p.Costs)) != p.Len() {
		return fmt.Errorf("there are %d costs for %d cells", len(p.Costs), p.Len())
	}
	for i, cost := range p.Costs {
		if !(cost >= leastCost && cost <= mostCost || cost > math.MaxFloat32) {
			return fmt.Errorf("the cost of (%d, %d) must be from %g to %g, or infinite, not %g",
				p.X+int32(i)%p.Columns, p.Y+int32(i)/p.Columns, leastCost, mostCost, cost)
		}
	}
	all := s.Cells.Union(queued).Union(p.Cells)
	return s.CheckCells(int64(all.X), int64(all.Y), int64(all.Columns), int64(all.Rows))
}

// Apply edits the grid. Only the cells whose costs differ count as changed.
func (s *System) Apply(p *Patch) {
	s.cover(p.Cells)
	for i, cost := range p.Costs {
		x, y := p.X+int32(i)%p.Columns, p.Y+int32(i)/p.Columns
		if old := &(*s.costs)[(y-s.Cells.Y)*s.Cells.Columns+x-s.Cells.X]; *old != cost {
			s.Edited, s.Eased = s.Edited.Union(roadmap.Cells{X: x, Y: y, Columns: 1, Rows: 1}), s.Eased || cost < *old
			*old = cost
			s.stamp(x, y, math.Float32bits(cost))
		}
	}
	s.world.Rearranged()
}

// cover grows the grid to hold some cells.
func (s *System) cover(cells roadmap.Cells) {
	old, all := s.Cells, s.Cells.Union(cells)
	if all == old {
		return
	}
	costs := slices.Repeat([]float32{1}, int(all.Len()))
	for row := range old.Rows {
		copy(costs[(old.Y+row-all.Y)*all.Columns+old.X-all.X:], (*s.costs)[row*old.Columns:][:old.Columns])
	}
	s.Cells, *s.costs = all, costs
	s.stamp(all.X, all.Y, uint32(all.Columns))
	s.stamp(all.X, all.Y, uint32(all.Rows))
}

func (s *System) stamp(x, y int32, what uint32) {
	s.Stamp = uint64(random.Key(s.Stamp).With(uint64(uint32(x))<<32 | uint64(uint32(y))).With(uint64(what)))
}
