package navigate

import (
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	state.VetEach(s.world, "ways", s.route, func(_ *state.Group, r *route) bool {
		return state.Below(r.Count, len(r.Turns)+1) && r.Next <= r.Count
	})
	s.world.Vet("cost grid", func() bool { return s.Cells.Len() == int64(len(*s.costs)) && s.onGrid(s.Cells) && s.onGrid(s.Edited) })
	state.VetList(s.world, "cost grid", s.costs, func(cost *float32) bool { return *cost >= leastCost })
	state.VetList(s.world, "zones", &s.zones, func(z *zone) bool { return z.Cost > 0 })
}

func (s *System) onGrid(c roadmap.Cells) bool {
	return c.Len() == 0 || s.CheckCells(int64(c.X), int64(c.Y), int64(c.Columns), int64(c.Rows)) == nil
}
