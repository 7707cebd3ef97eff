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
	m, members := f.m, f.m.members.Of(f.m.layout.tileAt(p.Flat()))
	f.near, f.Work = f.near[:0], f.Work+4*len(members)
	for _, i := range members {
		f.near.push(float32(m.nodes[i].at.Sub(p).Len()), i)
	}
	for len(f.near) > 0 {
		_, i := f.near.pop()
		from, to := p, m.nodes[i].at
		if inward && m.level.directed { // otherwise outward is as good, and fails sooner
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
