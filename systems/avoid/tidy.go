package avoid

import (
	"sort"

	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// tidyEvery is the number of ticks in which a crowd gets out of order enough to matter.
const tidyEvery = 64

// Open sizes the buffers for the crowd that a world starts with, and tidies it, so that its first tick is like the rest.
func (s *System) Open() {
	w := s.world
	w.Agents.Cut()
	w.Intents = reuse.Resized(w.Intents, w.Agents.Len)
	clear(w.Intents)
	s.Sort()
	s.reorder()
}

// Tidy now and then puts the agents' rows in the grid's order, so that
// neighbours lie together in memory. No rows may have changed since Sort.
func (s *System) Tidy() {
	if s.world.Clock.Tick%tidyEvery == tidyEvery-1 {
		s.reorder()
	}
}

func (s *System) reorder() {
	s.tables = s.tables[:0]
	for _, span := range s.world.Agents.Spans {
		if span.Start == 0 {
			s.tables = append(s.tables, tidying{Span: span})
		}
	}
	order := s.order
	for _, item := range s.grid.sorter.Items {
		ordinal := item.Index()
		t := &s.tables[sort.Search(len(s.tables)-1, func(i int) bool { return s.tables[i+1].Base > ordinal })]
		order[t.Base+t.placed] = int32(ordinal - t.Base)
		t.placed++
	}
	for _, t := range s.tables {
		s.world.Reorder(t.Table, order[t.Base:][:t.placed])
	}
}

// tidying is a table's first span, and how many of its rows have their new place.
type tidying struct {
	state.Span
	placed int
}
