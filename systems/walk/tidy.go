package walk

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/reuse"
)

const (
	// tidyEvery is a number of ticks in which walkers stray a few faces. It is prime, so it keeps step with no hop.
	tidyEvery = 79
	// A tick moves at most tidyRows of a table's rows, unless it has too many to get through so.
	tidyRows = 8192
)

// tidying is scratch for putting rows in order.
type tidying struct {
	byCell       radix.Sorter
	rows, places []int32 // the old row in each place, and the place of each old row
}

// Tidy now and then puts the walkers' rows in the order of their cells, so that they read
// the atlas from end to end. After tick 0 it does a large table over several ticks.
func (s *System) Tidy() {
	w := s.world
	for _, g := range s.sweep.Groups {
		for _, t := range g.Tables() {
			share := max(tidyRows, t.Len()/tidyEvery+1)
			start := int(w.Clock.Tick%tidyEvery) * share
			switch {
			case w.Clock.Tick == 0:
				s.sortRows(t, s.gardens[g.Land], 0, t.Len())
			case w.Clock.Tick < tidyEvery || start >= t.Len():
			case w.Hop.At(t, start).Done != 1: // a hop's first tick has enough to do
				s.sortRows(t, s.gardens[g.Land], start, min(start+share, t.Len()))
			}
		}
	}
}

// sortRows swaps into a run of a table the rows that would be there if all were sorted.
func (s *System) sortRows(t *ecs.Table, g *garden, start, end int) {
	s.byCell.Resize(t.Len())
	s.rows, s.places = reuse.Resized(s.rows, t.Len()), reuse.Resized(s.places, t.Len())
	hops := s.world.Hop.Column(t)
	for row := range hops {
		s.byCell.Items[row], s.rows[row], s.places[row] = radix.New(uint64(g.cells[hops[row].Face]), row), int32(row), int32(row)
	}
	s.byCell.Sort(s.world.Pool, uint64(len(g.cells)))
	for place := start; place < end; place++ {
		wanted, ousted := int32(s.byCell.Items[place].Index()), s.rows[place]
		from := s.places[wanted]
		s.rows[from], s.places[ousted] = ousted, from
		s.rows[place], s.places[wanted] = wanted, int32(place)
	}
	s.world.Reorder(t, s.rows)
}
