// Package measure counts what a crowd does: flow across a line, density and
// speed in a shape, and time in a state.
//
// Each measure is a running total, and a resource, so that it winds back with
// the world. A series over time is the differences of those totals.
package measure

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// System takes a world's measures.
type System struct {
	All []*Measure

	world  *state.World
	before []geom.Vec3 // by ordinal: where each agent's step began, if a line needs that
	lines  bool
	parts  []part // by span and then measure

	mark, take func()
}

// Measure is one of a scene's measures.
type Measure struct {
	Name, Kind string
	Every      int64   // ticks between the points of its series
	Size       float64 // the length of its line, or the walkable area of its shape
	*Total

	gauge       gauge
	from, until int64  // ticks
	of          []bool // by group: whether it counts
}

// Total is what a measure has counted. Its mean is Sum over Weight.
type Total struct {
	Sum, Weight float64
	Most        float64 // the greatest that one tick or stay gave
	Back        float64 // how much of the sum crossed backward
	First, Last float64 // when something first and last crossed, in seconds
}

// part is what some rows gave in one tick.
type part struct{ sum, count, most, back float64 }

// gauge is one kind of measure.
type gauge interface {
	// read looks at a span, whose agents' steps began at before if it is a line.
	read(span *state.Span, before []geom.Vec3) part
	// add counts all that a tick gave.
	add(to *Total, tick part)
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{world: w}
	s.mark, s.take = w.Agents.Job(s.markSpan), w.Agents.Job(s.takeSpan)
	return s
}

// Mark notes where the agents are, before they move. Working that back from
// their velocities would round, and count twice one who stops on a line.
func (s *System) Mark() {
	if s.lines {
		s.before = reuse.Resized(s.before, s.world.Agents.Len)
		s.mark()
	}
}

func (s *System) markSpan(_ int, _ *formula.Context, span *state.Span) {
	copy(s.before[span.Base+span.Start:], s.world.Position.Column(span.Table)[span.Start:span.End])
}

// Take adds this tick to the totals.
func (s *System) Take() {
	if len(s.All) == 0 {
		return
	}
	s.parts = reuse.Resized(s.parts, len(s.world.Agents.Spans)*len(s.All))
	s.take()
	for i, m := range s.All {
		var tick part
		for j := i; j < len(s.parts); j += len(s.All) {
			p := &s.parts[j]
			tick = part{tick.sum + p.sum, tick.count + p.count, max(tick.most, p.most), tick.back + p.back}
		}
		if s.running(m) {
			m.gauge.add(m.Total, tick)
		}
	}
}

func (s *System) running(m *Measure) bool {
	return m.from <= s.world.Clock.Tick && s.world.Clock.Tick < m.until
}

func (s *System) takeSpan(_ int, _ *formula.Context, span *state.Span) {
	parts, before := s.parts[span.Number*len(s.All):], s.before
	if s.lines {
		before = before[span.Base:]
	}
	for i, m := range s.All {
		parts[i] = part{}
		if m.of[span.Group.Number] {
			parts[i] = m.gauge.read(span, before)
		}
	}
}

// Leave ends the stays of an entity that is about to despawn or join another group.
func (s *System) Leave(ctx *formula.Context) {
	for _, m := range s.All {
		if g, ok := m.gauge.(*stay); ok {
			var ended part
			if g.end(g.since.At(ctx.Table, ctx.Row), &ended); s.running(m) {
				g.add(m.Total, ended)
			}
		}
	}
}
