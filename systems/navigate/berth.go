package navigate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// One who is alone cuts corners close. In a crowd each takes its own berth, up to about the width that
// the crowd needs, or all would make for one point and jam there.
const (
	countEvery = 1   // s
	censusCell = 4   // m
	berthRadii = 3.5 // the widest, for each square root of the others in its cell
)

var lane = random.Named("lane")

// count finds, now and then, how crowded each agent is. Cells that hash alike are counted together, which does no harm.
func (s *System) count() {
	w := s.world
	if w.Clock.Tick%max(w.Ticks(countEvery), 1) != 0 {
		return
	}
	s.census = reuse.Zeroed(s.census, 4*s.navigators.Len+1024)
	for _, span := range s.navigators.Spans {
		for _, p := range w.Position.Column(span.Table)[span.Start:span.End] {
			cell := s.cell(p)
			*cell = min(*cell, math.MaxUint8-1) + 1
		}
	}
	s.weigh()
}

func (s *System) cell(p geom.Vec3) *uint8 {
	line := func(x float64) uint64 { return uint64(uint32(geom.Int32(math.Floor(x / censusCell)))) }
	return &s.census[random.Key(line(p.X)<<32|line(p.Z)).With(line(p.Y+1)).Below(len(s.census))]
}

func (s *System) weighSpan(_ int, ctx *formula.Context, span *state.Span) {
	w, t := s.world, span.Table
	positions, agents, routes := w.Position.Column(t), w.Agent.Column(t), s.route.Column(t)
	for ctx.Row = span.Start; ctx.Row < span.End; ctx.Row++ {
		a, r, berth := &agents[ctx.Row], &routes[ctx.Row], 0.0
		if a.Avoidance {
			berth = w.Key(ctx).For(lane).Unit() * berthRadii * a.Radius * math.Sqrt(float64(*s.cell(positions[ctx.Row])-1))
		}
		r.Berth = float32(geom.Lerp(float64(r.Berth), berth, 0.5)) // a cell's border is no reason to swerve
	}
}
