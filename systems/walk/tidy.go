package walk

import (
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// tidyEvery is a number of ticks in which walkers stray a few faces. It is prime, so that it seldom falls on a hop's first tick.
const tidyEvery = 251

// Tidy now and then puts the walkers' rows in the order of their faces, so that they read the surface from end to end.
func (s *System) Tidy() {
	w := s.world
	if w.Clock.Tick%tidyEvery != 0 {
		return
	}
	for _, g := range s.sweep.Groups {
		for _, t := range g.Tables() {
			s.byFace.Resize(t.Len())
			for row, hop := range w.Hop.Column(t) {
				s.byFace.Items[row] = radix.New(uint64(hop.Face), row)
			}
			s.byFace.Sort(w.Pool, uint64(len(g.Land.Mesh.Faces)))
			s.rows = state.Resized(s.rows, t.Len())
			for row, item := range s.byFace.Items {
				s.rows[row] = int32(item.Index())
			}
			t.Reorder(s.rows)
		}
	}
}
