package roadmap

import (
	"math"
	"sync"

	"github.com/jostle/jostle/components/geom"
)

// Field is the cheapest way to one goal from the nodes of a map.
type Field struct {
	goal     Goal
	landings []landing
	steps    []step    // by node
	ends     []landing // of the ways that have one step left

	once sync.Once
	used bool // since the cache was last thinned
}

// step is the first of a node's way.
type step struct {
	cost float32 // of all of it
	next int32   // a node, or ^ its place in ends
}

// Field returns the field of a goal. The first to ask makes it.
func (m *Map) Field(goal Goal, f *Finder) *Field {
	m.lock.Lock()
	field := m.fields[goal]
	if field == nil {
		if last := len(m.spare) - 1; last >= 0 {
			field, m.spare = m.spare[last], m.spare[:last]
			field.once = sync.Once{}
		} else {
			field = new(Field)
		}
		m.fields[goal] = field
	}
	field.used = true
	m.lock.Unlock()
	field.once.Do(func() {
		work := f.Work // whether it had to be made is not state, so nobody is charged
		f.m = m
		f.open(field, goal)
		f.spread(field, nil)
		f.Work = work
	})
	return field
}

func (m *Map) forgetFields() {
	for goal, field := range m.fields {
		m.spare = append(m.spare, field)
		delete(m.fields, goal)
	}
}

// Thin forgets the fields that nobody has asked for since it last ran, if they are fleeting or all of them take much memory.
// No query may be running.
func (l *Level) Thin() {
	const mostSteps, overhead = 1 << 21, 1 << 12
	for i := range l.maps {
		m := l.maps[i].Load()
		if m == nil {
			continue
		}
		full := len(m.fields)*(len(m.nodes)+overhead) > mostSteps
		for goal, field := range m.fields {
			if !field.used && (full || goal.Fleeting) {
				m.spare = append(m.spare, field)
				delete(m.fields, goal)
			}
			field.used = false
		}
	}
}

// Forget drops the fields, since a shape that is a goal has been switched. No query may be running.
func (l *Level) Forget() {
	for i := range l.maps {
		if m := l.maps[i].Load(); m != nil {
			m.forgetFields()
		}
	}
}

// open starts a field.
func (f *Finder) open(field *Field, goal Goal) {
	field.goal, field.landings = goal, f.m.level.appendLandings(field.landings[:0], goal, f.m.radius)
	f.Work += walkWork * (1 + len(field.landings))
}

// seeker is the one walker that a search is for.
type seeker struct {
	from   geom.Vec3
	radius float64
	tile   int
	first  int32   // node of the best way so far, or -1
	cost   float64 // of that
}

// spread fills in a field from its goal outward: all of it (Dijkstra 1959), or what a seeker needs (Hart et al. 1968).
// Walks are dear, so one from a node to the goal is not tried until that node's turn has come.
func (f *Finder) spread(field *Field, s *seeker) {
	m, l := f.m, f.m.level
	field.steps, field.ends, f.queue = field.steps[:0], field.ends[:0], f.queue[:0]
	f.left = f.left[:0]
	for range m.nodes {
		field.steps, f.left = append(field.steps, step{cost: math.MaxFloat32}), append(f.left, -1)
	}
	f.Work += len(m.nodes) / 2
	left := func(i int32) float32 {
		if f.left[i] < 0 {
			if f.left[i] = 0; s != nil {
				f.left[i] = float32(m.nodes[i].at.Sub(s.from).Flat().Len() * l.cheapest)
			}
		}
		return f.left[i]
	}
	f.seed(field, func(i int32, bound float64) { f.queue.push(float32(bound)+left(i), ^i) })
	for len(f.queue) > 0 {
		key, i := f.queue.pop()
		if f.Work += nodeWork / 2; s != nil && float64(key) >= s.cost {
			return
		}
		if i < 0 {
			if n := &m.nodes[^i]; key < field.steps[^i].cost+left(^i) {
				if end, cost := f.finish(field, n.at, m.radius, geom.Bound(n.at).Grow(m.layout.overlap()), math.Inf(1)); float32(cost) < field.steps[^i].cost {
					field.steps[^i], field.ends = step{float32(cost), ^int32(len(field.ends))}, append(field.ends, end)
					f.queue.push(float32(cost)+left(^i), ^i)
				}
			}
			continue
		}
		cost, n := field.steps[i].cost, &m.nodes[i]
		if key > cost+f.left[i] {
			continue // it has had its turn
		}
		if s != nil && n.grazes(s.from.Flat(), f.slack()) && m.layout.touches(s.tile, geom.Box{Min: n.at, Max: n.at}.Grow(m.layout.overlap())) {
			if whole := f.cost(s.from, n.at, s.radius) + float64(cost); whole < s.cost {
				s.first, s.cost = i, whole
			}
		}
		edges := m.edges.Of(int(i))
		f.Work += len(edges)
		for _, e := range edges {
			if through := cost + e.cost; through < field.steps[e.from].cost {
				field.steps[e.from] = step{through, i}
				f.queue.push(through+left(e.from), e.from)
			}
		}
	}
}

// seed visits the nodes from which a way may go straight to the goal, with a cost that it is not under. Some come more than once.
func (f *Finder) seed(field *Field, visit func(node int32, bound float64)) {
	m := f.m
	if field.goal.Exits == nil {
		for _, end := range field.landings {
			for _, i := range m.members.Of(m.layout.tileAt(end.at.Flat())) {
				if n := &m.nodes[i]; n.grazes(end.at.Flat(), f.slack()) {
					visit(i, float64(n.at.Sub(end.at).Flat().Len()*m.level.cheapest))
				}
			}
		}
		return
	}
	for _, s := range field.goal.Exits.Shapes {
		box := s.Bounds.Grow(m.reach() + 0.25)
		for tile := range m.layout.over(box) {
			for _, i := range m.members.Of(tile) {
				visit(i, float64(box.Closest(m.nodes[i].at).Sub(m.nodes[i].at).Flat().Len()*m.level.cheapest))
			}
		}
	}
}
