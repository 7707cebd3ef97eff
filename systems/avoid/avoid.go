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

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

//go:generate go run ./internal/gen -out kernels_amd64.s

// partSize is how many sorted agents a worker takes at once.
const partSize parallel.Grain = 1024

// System amends the crowd's intents.
type System struct {
	world *state.World
	grid  grid

	bodies  []body   // by ordinal, and then one that nobody can see
	wills   []will   // by ordinal
	discs   []disc   // in the grid's order
	rosters []roster // by part
	teams   []team   // by worker
	knots   []knot   // likewise
	tables  []tidying
	order   []int32

	tick   model.Tick
	passes int    // over the contacts
	glance uint32 // the ticks between an agent's looks for a way round those who stand
	turn   uint32 // how far this tick is through those

	// The jobs, made once because making a closure allocates.
	gather, file      func()
	give, renew, part func(worker, part int)
}

// New returns the system of a world.
func New(w *state.World) *System {
	s := &System{
		world: w, teams: make([]team, w.Pool.Workers()), knots: make([]knot, w.Pool.Workers()),
		glance: uint32(max(w.Ticks(glanceSeconds), 1)),
		tick: model.Tick{
			Dt: float32(w.Dt), Uptake: float32(min(w.Dt/state.Relaxation, 1)),
			StepRadii: float32(min(fastestRadii*w.Dt, longestStepRadii)),
		},
		// Longer ticks make deeper overlaps, which take more passes.
		passes: int(min(math.Ceil(29/w.Rate), 6)),
	}
	s.grid.surveys = make([]survey, w.Pool.Workers())
	s.gather, s.file = w.Agents.Job(s.gatherSpan), w.Agents.Job(s.fileSpan)
	s.give, s.renew, s.part = s.giveWayPart, s.renewPart, s.separatePart
	return s
}

// Sort turns the agents round obstacles, and puts them in the grid's order.
func (s *System) Sort() {
	w, g, n := s.world, &s.grid, s.world.Agents.Len
	s.bodies, s.wills, s.order = reuse.Resized(s.bodies, n+1), reuse.Resized(s.wills, n), reuse.Resized(s.order, n)
	s.bodies[n] = body{Y: float32(math.NaN())} // on nobody's storey
	g.begin(n)
	s.gather()
	g.plan()
	s.file()
	g.sort(w.Pool)
	s.discs = reuse.Resized(s.discs, len(g.items))
	for len(s.rosters) < partSize.Parts(n) {
		const teams = int(partSize) / width * 2 // room for twice the usual
		s.rosters = append(s.rosters, roster{teams: make([]listing, 0, teams), runs: make([]run, 0, 3*teams)})
	}
}

// GiveWay turns and slows each agent for its neighbours.
func (s *System) GiveWay() {
	w := s.world
	s.tick.Storey, s.tick.Tremor = float32(w.Walkable.Height*storeyShare), uint32(w.Seed.With(uint64(w.Clock.Tick)))
	s.turn = uint32(w.Clock.Tick % int64(s.glance))
	w.Pool.Run(partSize.Parts(len(s.discs)), s.give)
}

// Separate adds to each agent's velocity what takes it out of its neighbours.
func (s *System) Separate() {
	for pass := range s.passes {
		if pass > 0 {
			s.world.Pool.Run(partSize.Parts(len(s.discs)), s.renew)
		}
		s.world.Pool.Run(partSize.Parts(len(s.discs)), s.part)
	}
}

func (s *System) fileSpan(_ int, _ *formula.Context, span *state.Span) {
	s.grid.file(span.Base+span.Start, s.world.Position.Column(span.Table)[span.Start:span.End])
}

// team returns a worker's, ready for this tick.
func (s *System) team(worker int) *team {
	s.teams[worker].Tick = s.tick
	return &s.teams[worker]
}

// body returns that of the agent at a rank.
func (s *System) body(rank int32) *body { return &s.bodies[s.grid.items[rank].Index()] }

// intent returns that of the agent at a rank.
func (s *System) intent(rank int) *state.Intent { return &s.world.Intents[s.grid.items[rank].Index()] }

// row returns where the agent at a rank is stored.
func (s *System) row(rank int) (*ecs.Table, int) {
	ordinal, spans := s.grid.items[rank].Index(), s.world.Agents.Spans
	span := &spans[sort.Search(len(spans), func(i int) bool { return spans[i].Base+spans[i].End > ordinal })]
	return span.Table, ordinal - span.Base
}
