package state

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
)

// SpanRows is how many rows a worker takes at once.
const SpanRows = 512

// Span is a run of rows in one table.
type Span struct {
	Group      *Group
	Table      *ecs.Table
	Start, End int
	Base       int // the ordinal of the table's row 0
	Number     int // its own order in the sweep
}

// Sweep shares out the members of some groups among the workers. It gives each
// member an ordinal, which indexes scratch until rows next change.
type Sweep struct {
	Groups  []*Group
	Without ecs.ID // those who have this component are left out
	Spans   []Span
	Len     int

	world *World
	bases map[*ecs.Table]int
}

// NewSweep returns a sweep of no groups.
func (w *World) NewSweep() *Sweep { return &Sweep{world: w, bases: map[*ecs.Table]int{}} }

// Cut brings the spans up to date with the rows.
func (s *Sweep) Cut() {
	// Queries catch up with new tables when asked, which workers must not do at once.
	for _, g := range s.world.Groups {
		g.Members.Tables()
	}
	s.Spans, s.Len = s.Spans[:0], 0
	clear(s.bases)
	for _, g := range s.Groups {
		for _, t := range g.Tables() {
			if t.Has(s.Without) {
				continue
			}
			for start := 0; start < t.Len(); start += SpanRows {
				s.Spans = append(s.Spans, Span{g, t, start, min(start+SpanRows, t.Len()), s.Len, len(s.Spans)})
			}
			s.bases[t] = s.Len
			s.Len += t.Len()
		}
	}
}

// Ordinal returns a row's ordinal, if its table is in the sweep.
func (s *Sweep) Ordinal(t *ecs.Table, row int) (int, bool) {
	base, ok := s.bases[t]
	return base + row, ok
}

// Job returns a function that runs work on every span, in parallel. The context
// is the worker's own, and is set to the span's table.
func (s *Sweep) Job(work func(worker int, ctx *formula.Context, span *Span)) func() {
	job := func(worker, part int) {
		ctx := s.world.Context(worker)
		ctx.Table = s.Spans[part].Table
		work(worker, ctx, &s.Spans[part])
	}
	return func() { s.world.Pool.Run(len(s.Spans), job) }
}
