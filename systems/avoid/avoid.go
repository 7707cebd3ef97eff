// Package avoid turns and slows agents as people do in a crowd, and keeps them apart.
//
// Each agent turns away from those in its personal space and from those that it
// foresees meeting (Xu et al. 2021), slows to keep a time gap to whoever is ahead
// (Tordeux et al. 2016), and is moved out of any overlap that remains (Weiss et
// al. 2017). All of that reads the last tick's state, so the order is free.
package avoid

import (
	"math"
	"sort"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

//go:generate go run ./internal/gen -out kernels_amd64.s

// partSize is how many sorted agents a worker takes at once.
const partSize = 1024

// System amends the crowd's intents.
type System struct {
	world *state.World
	grid  grid

	bodies []body // in the grid's order
	discs  []disc // likewise
	ranks  []int32
	teams  []team // by worker
	knots  []knot // likewise
	tables []tidying

	dt, uptake float32 // the tick, in seconds and as a share of the relaxation time
	passes     int     // over the contacts
	stepRadii  float32 // the longest step that they foresee
	glance     int64   // the ticks between an agent's looks for a way round those who stand
	tremor     random.Key

	// The jobs, made once because making a closure allocates.
	survey, file, gather, renew func()
	rank, give, part            func(worker, part int)
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{
		world: w, teams: make([]team, w.Pool.Workers()), knots: make([]knot, w.Pool.Workers()),
		glance: max(w.Ticks(glanceSeconds), 1),
		dt:     float32(w.Dt), uptake: float32(min(w.Dt/state.Relaxation, 1)),
		stepRadii: float32(min(fastestRadii*w.Dt, longestStepRadii)),
		// Longer ticks make deeper overlaps, which take more passes.
		passes: int(min(math.Ceil(29/w.Rate), 6)),
	}
	s.grid.surveys = make([]survey, w.Pool.Workers())
	s.survey, s.file = w.Agents.Job(s.surveySpan), w.Agents.Job(s.fileSpan)
	s.gather, s.renew = w.Agents.Job(s.gatherSpan), w.Agents.Job(s.renewSpan)
	s.rank, s.give, s.part = s.rankPart, s.giveWayPart, s.separatePart
	return s
}

// Sort puts the agents in the grid's order, and turns them round obstacles.
func (s *System) Sort() {
	w, g := s.world, &s.grid
	g.begin()
	s.survey()
	g.plan()
	g.sorter.Resize(w.Agents.Len)
	s.file()
	g.sort(w.Pool)
	s.ranks = reuse.Resized(s.ranks, w.Agents.Len)
	s.bodies, s.discs = reuse.Resized(s.bodies, len(g.items)), reuse.Resized(s.discs, len(g.items))
	w.Pool.Run(parts(w.Agents.Len), s.rank)
	s.gather()
}

// GiveWay turns and slows each agent for its neighbours.
func (s *System) GiveWay() {
	s.tremor = s.world.Seed.With(uint64(s.world.Clock.Tick))
	s.world.Pool.Run(parts(len(s.bodies)), s.give)
}

// Separate adds to each agent's velocity what takes it out of its neighbours.
func (s *System) Separate() {
	for pass := range s.passes {
		if pass > 0 {
			s.renew()
		}
		s.world.Pool.Run(parts(len(s.bodies)), s.part)
	}
}

func parts(n int) int { return (n + partSize - 1) / partSize }

func bounds(part, n int) (start, end int) { return part * partSize, min((part+1)*partSize, n) }

func (s *System) surveySpan(worker int, _ *formula.Context, span *state.Span) {
	positions, agents := s.world.Position.Column(span.Table), s.world.Agent.Column(span.Table)
	s.grid.surveys[worker].add(positions[span.Start:span.End], agents[span.Start:span.End])
}

func (s *System) fileSpan(_ int, _ *formula.Context, span *state.Span) {
	positions, agents := s.world.Position.Column(span.Table), s.world.Agent.Column(span.Table)
	s.grid.file(span.Base+span.Start, positions[span.Start:span.End], agents[span.Start:span.End])
}

func (s *System) rankPart(_, part int) {
	items, ranks := s.grid.sorter.Items, s.ranks
	for rank, end := bounds(part, len(items)); rank < end; rank++ {
		ranks[items[rank].Index()] = int32(rank)
	}
}

// intent returns that of the agent at a rank.
func (s *System) intent(rank int) *state.Intent { return &s.world.Intents[s.grid.items[rank].Index()] }

// position returns that of the agent at a rank.
func (s *System) position(rank int) geom.Vec3 {
	ordinal, spans := s.grid.items[rank].Index(), s.world.Agents.Spans
	span := &spans[sort.Search(len(spans), func(i int) bool { return spans[i].Base+spans[i].End > ordinal })]
	return s.world.Position.Column(span.Table)[ordinal-span.Base]
}
