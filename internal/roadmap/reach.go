package roadmap

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Reachable reports whether a disc has a way to a goal.
func (f *Finder) Reachable(m *Map, from geom.Vec3, radius float64, goal Goal, share bool) bool {
	field := f.begin(m, goal, share)
	switch {
	case len(field.landings) == 0 && goal.Exits == nil:
		return !f.Find(m, from, radius, goal, share, 0).Short
	case m.level.directed:
		return f.search(field, from, radius)
	}
	if island := f.island(from, radius, false); island >= 0 && share {
		return field.steps[island].cost < math.MaxFloat32 || f.search(field, from, radius)
	}
	_, direct := f.finish(field, from, radius, geom.Box{}.Grow(far), math.Inf(1))
	return geom.Finite(direct) || f.joined(field, from, radius)
}

// island returns the number of the nodes that a disc can walk to from p, or with inward from them to p. It is -1 if none is in sight.
func (f *Finder) island(p geom.Vec3, radius float64, inward bool) int32 {
	m, members := f.m, f.m.members.of(f.m.layout.tileAt(p.Flat()))
	f.near, f.Work = f.near[:0], f.Work+4*len(members)
	for _, i := range members {
		f.near.push(float32(m.nodes[i].at.Sub(p).Len()), i)
	}
	for len(f.near) > 0 {
		_, i := f.near.pop()
		from, to := p, m.nodes[i].at
		if inward {
			from, to = to, from
		}
		if geom.Finite(f.cost(from, to, radius)) {
			return m.islands[i]
		}
	}
	return -1
}

// joined reports whether a walker is on the island of one of a field's landings.
func (f *Finder) joined(field *Field, from geom.Vec3, radius float64) bool {
	own := f.island(from, radius, false)
	for i := 0; i < len(field.landings) && own >= 0; i++ {
		if f.island(field.landings[i].at, f.m.radius, true) == own {
			return true
		}
	}
	return false
}

// nearest returns the place nearest to a goal that a disc can get to. That is at a node, or before a wall or a block.
func (f *Finder) nearest(field *Field, from geom.Vec3, radius float64) geom.Vec3 {
	const mostTries = 256
	m, l, goal := f.m, f.m.level, field.goal.Point
	if exits := field.goal.Exits; exits != nil {
		goal = geom.Vec3{X: far}
		for _, s := range exits.Shapes {
			if p := s.Closest(from); *s.Enabled && p.Sub(from).Len() < goal.Sub(from).Len() {
				goal = p
			}
		}
	}
	own, best, least := f.island(from, radius, false), from, goal.Sub(from).Len()
	for i := range m.nodes {
		if d := m.nodes[i].at.Sub(goal).Len(); m.islands[i] == own && d < least {
			best, least = m.nodes[i].at, d
		}
	}
	clearance := float64(m.radius * margin)
	f.verges, f.queue = f.verges[:0], f.queue[:0]
	consider := func(p geom.Vec3) {
		if f.Work += walkWork; p.Sub(goal).Len() < least {
			f.queue.push(float32(p.Sub(goal).Len()), int32(len(f.verges)))
			f.verges = append(f.verges, p)
		}
	}
	l.Ground.Verges(goal.Flat(), min(least+clearance, far), clearance, l.now.Off, consider)
	l.footholds(goal.Flat(), -far, far, m.radius, consider) // right under it, or over it
	for i := range l.now.Blocks {
		if block := &l.now.Blocks[i]; l.boxes[i].Closest(goal).Sub(goal).Flat().Len() < least {
			vertices := block.vertices(clearance)
			for side, b := range vertices {
				a := vertices[(side+7)%8]
				share := geom.Clamp(goal.Flat().Sub(a).Dot(b.Sub(a))/b.Sub(a).Dot(b.Sub(a)), 0, 1)
				l.footholds(a.Lerp(b, share), block.Low-l.walkable.Height, block.High, m.radius, consider)
			}
		}
	}
	f.Work += len(m.nodes)
	last := from
	for tries := 0; len(f.queue) > 0 && tries < mostTries; {
		_, i := f.queue.pop()
		if p := f.verges[i]; p != last && l.Free(p, m.radius) {
			if geom.Finite(f.cost(from, p, radius)) || own >= 0 && f.island(p, m.radius, true) == own {
				return f.creep(p, goal)
			}
			last, tries = p, tries+1
		}
	}
	return f.creep(best, goal)
}

// creep slides a place along the walls toward a goal, which takes it to the end of a wedge.
func (f *Finder) creep(p, goal geom.Vec3) geom.Vec3 {
	const stride, mostStrides = 0.25, 16
	l, radius := f.m.level, f.m.radius
	for range mostStrides {
		q := l.Ground.Move(p, goal.Sub(p).Flat().Limit(stride), float64(radius*margin), l.now.Off)
		if q.Sub(goal).Len() > p.Sub(goal).Len()-1e-3 || !geom.Finite(f.cost(p, q, radius)) || !l.Free(q, radius) {
			break
		}
		p = q
	}
	return p
}
