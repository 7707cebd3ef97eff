package roadmap

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/state"
)

// Work is counted in edges looked at, which take a few nanoseconds each.
const (
	nodeWork    = 24
	walkWork    = 250
	metreWork   = 3
	storeysWork = 50 // more for each metre, where the floor must be followed
)

// Finder is the scratch of one goroutine's searches.
type Finder struct {
	Work int // that it has done, which depends on nothing but what it was asked

	m           *Map
	loose       bool // the first and last legs need not graze their corners
	own         Field
	queue, near queue
	left        []float32 // by node: no more than the cost from the seeker, or -1
	verges      []verge
	way         Way
	_           [64]byte // keeps workers off each other's cache lines
}

// Way is the answer to a search.
type Way struct {
	Turns []Turn       // the last is where it ends
	Shape *state.Shape // that it ends at, or nil
	Cost  float64
	Short bool // there is no way to the goal, and this ends as near to it as any
}

// Turn is a place on a way.
type Turn struct {
	At     geom.Vec3
	Out    state.Flat // at a corner, the unit direction away from it
	Room   float32    // how far out a crowd may spread
	Beyond float32    // the cost of the rest of the way
}

// Find returns the cheapest way for a disc. Its first turns, as many as are wanted, are pulled tight. The way is good until
// the next search. With share it comes from the goal's field, and many who ask share the work.
func (f *Finder) Find(m *Map, from geom.Vec3, radius float64, goal Goal, share bool, wanted int) *Way {
	field := f.begin(m, goal, share)
	f.way.Short = !f.search(field, from, radius)
	if f.way.Short {
		f.open(&f.own, Goal{Point: f.nearest(m.level.beeline(goal, from), from, radius)})
		if !f.search(&f.own, from, radius) {
			f.way.Turns, f.way.Cost = append(f.way.Turns[:0], Turn{At: from}), 0
		}
		f.way.Shape, f.way.Short = nil, !f.excuses(goal, f.way.Turns[len(f.way.Turns)-1].At)
	}
	f.pull(from, radius, wanted)
	return &f.way
}

// excuses reports whether a point is one where nobody could stand, and a way ends near enough to it.
func (f *Finder) excuses(goal Goal, end geom.Vec3) bool {
	l := f.m.level
	if goal.Exits != nil || end.Sub(goal.Point).Flat().Len() > ground.SnapRange+f.m.radius {
		return false
	}
	foot, found := l.Ground.Drop(goal.Point)
	return found && l.level(foot, end) && !l.Free(foot, 0)
}

func (f *Finder) begin(m *Map, goal Goal, share bool) *Field {
	if f.m, f.loose = m, false; share {
		return m.Field(goal, f)
	}
	f.open(&f.own, goal)
	return &f.own
}

// search finds a way through a field that is whole, or through the finder's own, which it fills as far as it must.
func (f *Finder) search(field *Field, from geom.Vec3, radius float64) bool {
	m := f.m
	s := seeker{from: from, radius: radius, tile: m.layout.tileAt(from.Flat()), first: -1, cost: math.Inf(1)}
	if field != &f.own {
		f.enter(field, &s)
	}
	// A landing in another tile may be in sight, but there is no need to try them all.
	within := geom.Bound(from)
	if len(field.landings) == 1 {
		within = geom.Bound(from, field.landings[0].at)
	}
	end, direct := f.finish(field, from, radius, within, s.cost)
	if direct < s.cost {
		s.first, s.cost = -1, direct
	}
	if field == &f.own && !(geom.Finite(direct) && m.level.Even() && field.goal.Exits == nil) && len(field.landings) > 0 {
		f.spread(field, &s)
	}
	if !geom.Finite(s.cost) {
		if f.loose || !f.joined(field, from, radius) {
			return false
		}
		f.loose = true // in a cramped spot, the only node in sight may be one that no string would touch
		defer func() { f.loose = false }()
		f.open(&f.own, field.goal)
		return f.search(&f.own, from, radius)
	}
	turns := f.way.Turns[:0]
	for i := s.first; i >= 0; {
		n, step := &m.nodes[i], field.steps[i]
		turns = append(turns, Turn{n.at, state.Narrow(n.before.Add(n.after).Unit()), float32(n.room), step.cost})
		if i = step.next; i < 0 {
			end = field.ends[^i]
		}
	}
	f.Work += 4 * len(turns)
	f.way.Turns, f.way.Shape, f.way.Cost = append(turns, Turn{At: end.at}), end.shape, s.cost
	return true
}

// enter finds the node by which a seeker best joins a whole field.
func (f *Finder) enter(field *Field, s *seeker) {
	m, members := f.m, f.m.members.Of(s.tile)
	f.queue, f.Work = f.queue[:0], f.Work+2*len(members)
	for _, i := range members {
		if n, cost := &m.nodes[i], field.steps[i].cost; cost < math.MaxFloat32 && n.grazes(s.from.Flat(), f.slack()) {
			f.queue.push(float32(n.at.Sub(s.from).Flat().Len()*m.level.cheapest)+cost, i)
		}
	}
	for len(f.queue) > 0 {
		bound, i := f.queue.pop()
		if float64(bound) >= s.cost-0.01 {
			break
		}
		if cost := f.cost(s.from, m.nodes[i].at, s.radius) + float64(field.steps[i].cost); cost < s.cost {
			s.first, s.cost = i, cost
		}
	}
}

// pull drops the turns that can be passed by, as those on the borders of tiles mostly can, until enough are left that cannot.
func (f *Finder) pull(from geom.Vec3, radius float64, wanted int) {
	const saving = 1e-3 // m; a shortcut may be this much dearer, for rounding
	turns, l := f.way.Turns, f.m.level
	if len(f.m.tiles) == 1 {
		return
	}
	kept, reached := 0, -1.0
	for i := range turns {
		if i+1 < len(turns) && kept < wanted {
			if reached < 0 {
				if reached = math.Inf(1); !l.Even() {
					reached = f.cost(from, turns[i].At, radius)
				}
			}
			if cost := f.cost(from, turns[i+1].At, radius); cost < reached+float64(turns[i].Beyond-turns[i+1].Beyond)+saving {
				reached = cost
				continue
			}
		}
		turns[kept], from, reached = turns[i], turns[i].At, -1
		kept++
	}
	f.way.Turns = turns[:kept]
}

// slack is how far a walker or a goal may be from the line that grazes a corner. They can be nearer to a wall than its nodes are.
func (f *Finder) slack() float64 {
	if f.loose {
		return far
	}
	return float64(f.m.radius / 2)
}

func (f *Finder) cost(a, b geom.Vec3, radius float64) float64 {
	f.charge(a, b)
	return f.m.level.Cost(a, b, radius)
}

func (f *Finder) charge(a, b geom.Vec3) {
	const usual = 32 // m; most that are longer end at a wall before then
	metres := int(min(b.Sub(a).Flat().Len(), usual))
	if f.Work += walkWork + metreWork*metres; f.m.level.Ground.Layered() {
		f.Work += storeysWork * metres
	}
}
