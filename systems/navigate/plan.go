package navigate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

// A tick's searches may do this much of roadmap's work, and more in a large crowd, whose ticks are long anyway.
const (
	tickWork  = 2_000_000
	agentWork = 40
)

const (
	// So many who ask at once for one point share a field.
	quorum = 8
	// Requests are served in batches, whose size depends on the work so far and never on the threads.
	firstBatch, mostInBatch = 2, 1024
)

// planner is the scratch for finding ways.
type planner struct {
	waiting  [][]int32 // the rows that want a way, by span
	batch    []request
	finders  []roadmap.Finder // by worker
	popular  map[geom.Vec3]int32
	serveOne func(worker, part int)
}

type request struct {
	span  *state.Span
	row   int
	share bool
	work  int
}

// serve finds ways until the budget is spent. It goes round the agents, and the next tick goes on from there.
func (s *System) serve() {
	spans := s.navigators.Spans
	s.poll()
	budget := int(geom.Int32(s.Budget * float64(tickWork+agentWork*s.navigators.Len)))
	first, size, served, spent := s.Cursor, firstBatch, 0, 0
	for _, wrapped := range [2]bool{false, true} {
		for i := range spans {
			for _, row := range s.waiting[i] {
				ordinal := int64(spans[i].Base) + int64(row)
				if ordinal < first != wrapped {
					continue
				}
				if s.batch = append(s.batch, s.request(&spans[i], int(row))); len(s.batch) < size {
					continue
				}
				if served, spent = served+size, spent+s.serveBatch(); spent >= budget {
					s.Cursor = ordinal + 1
					return
				}
				// The next takes about half of what is left, but a few easy ones are no promise of many.
				size = max(min((budget-spent)/2/(spent/served+1), 2*served, mostInBatch), firstBatch)
			}
		}
	}
	s.serveBatch()
}

// poll counts those who wait for each point.
func (s *System) poll() {
	if s.popular == nil {
		s.popular = map[geom.Vec3]int32{}
	}
	clear(s.popular)
	for i, span := range s.navigators.Spans {
		bearings := s.world.Bearing.Column(span.Table)
		for _, row := range s.waiting[i] {
			if b := &bearings[row]; b.Exits == 0 && !b.Fixed {
				s.popular[b.Goal]++
			}
		}
	}
}

func (s *System) request(span *state.Span, row int) request {
	w := s.world
	b, m := w.Bearing.At(span.Table, row), s.level.Map(w.Agent.At(span.Table, row).Radius)
	r := request{span: span, row: row, share: b.Exits != 0 || b.Fixed || s.popular[b.Goal] < 0}
	if !r.share && s.popular[b.Goal] >= quorum {
		s.popular[b.Goal], r.share, r.work = -1, true, m.Size() // the first pays for the field, whether or not it is at hand
	}
	return r
}

// serveBatch returns the work that it took.
func (s *System) serveBatch() (work int) {
	s.world.Pool.Run(len(s.batch), s.serveOne)
	for _, r := range s.batch {
		work += r.work
	}
	s.batch = s.batch[:0]
	return work
}

func (s *System) serveRequest(worker, part int) {
	w, r, finder := s.world, &s.batch[part], &s.finders[worker]
	a := s.walker(r.span, r.row)
	finder.Work = 0
	way := finder.Find(s.level.Map(a.agent.Radius), a.position, a.radius, s.goal(a.Exits, a.Goal, a.Fixed), r.share, len(a.Turns))
	r.work += finder.Work

	if a.Leg == state.Planning {
		a.temper = temper{}
	}
	// One who has halted stays so, unless it now has a way or a better place to wait.
	if a.Leg != state.Halted || !way.Short || way.Turns[len(way.Turns)-1].At.Sub(a.end()).Len() > turning {
		a.Leg = state.Underway
	}
	*a.route = route{From: a.position.Flat(), Whole: len(way.Turns) <= len(a.Turns), Even: s.level.Even(), Cost: float32(way.Cost), Berth: a.Berth, temper: a.temper}
	a.Count = uint8(copy(a.Turns[:], way.Turns))
	a.Planned, a.Lost, a.Shape = a.Goal, way.Short, 0
	if way.Shape != nil {
		a.Shape = uint32(way.Shape.Ref())
	}
	// A crowd that sets out together does not review together.
	every := max(w.Ticks(reviewEvery), 1)
	a.Review = w.Clock.Tick + 1 + int64(w.Identity.At(a.table, a.row).ID%uint64(every))
	a.steer()
}

// end returns the last turn that the agent knows of.
func (a *walker) end() geom.Vec3 { return a.Turns[max(a.Count, 1)-1].At }
