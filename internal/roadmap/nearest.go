package roadmap

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
)

// verge is a place at the edge of where a disc can be, and the straight stretch of that edge, if it is the nearest on one.
type verge struct {
	at   geom.Vec3
	a, b geom.Vec2
}

// nearest returns the place nearest to a goal that a disc can get to. That is at a node, before a wall
// or a block, or in the angle between two.
func (f *Finder) nearest(goal, from geom.Vec3, radius float64) geom.Vec3 {
	const mostTries = 256
	m, l := f.m, f.m.level
	own, best, least := f.island(from, radius, false), from, goal.Sub(from).Len()
	for i := range m.nodes {
		if m.islands[i] == own && m.nodes[i].at.Sub(goal).Len() < least {
			best, least = m.nodes[i].at, m.nodes[i].at.Sub(goal).Len()
		}
	}
	f.verges, f.queue, f.Work = f.verges[:0], f.queue[:0], f.Work+len(m.nodes)
	consider := func(p geom.Vec3, a, b geom.Vec2) {
		if f.Work += 2 * walkWork; p.Sub(goal).Len() < least {
			f.queue.push(float32(p.Sub(goal).Len()), int32(len(f.verges)))
			f.verges = append(f.verges, verge{p, a, b})
		}
	}
	considerSpot := func(at geom.Vec2, low, high float64) {
		l.footholds(at, low, high, m.radius, func(p geom.Vec3) { consider(p, at, at) })
	}
	considerSpot(goal.Flat(), -far, far) // right under it, or over it
	l.shores(goal.Flat(), least, m.radius, func(at geom.Vec2) { considerSpot(at, -far, far) })
	home := m.layout.tileAt(from.Flat())
	for tile := range m.layout.over(geom.Bound(goal).Grow(least)) {
		if tile == home || slices.ContainsFunc(m.members.Of(tile), func(i int32) bool { return m.islands[i] == own }) {
			l.verges(m.layout.bounds(tile).Grow(m.reach()), goal.Flat(), least, float64(m.radius*margin), consider)
		}
	}
	var last verge
	var strangers [8]geom.Vec3
	known := 0
	for tries := 0; len(f.queue) > 0 && tries < mostTries; {
		_, i := f.queue.pop()
		v := f.verges[i]
		if v == last {
			continue
		}
		if last, f.Work = v, f.Work+2*walkWork; l.Free(v.at, m.radius) {
			// One walk to a place that is known to be cut off saves trying every node.
			cutOff := !l.directed && slices.ContainsFunc(strangers[:min(known, len(strangers))], func(p geom.Vec3) bool { return geom.Finite(f.cost(v.at, p, m.radius)) })
			if !cutOff {
				if geom.Finite(f.cost(from, v.at, radius)) || own >= 0 && f.island(v.at, m.radius, true) == own {
					return v.at
				}
				strangers[known%len(strangers)], known = v.at, known+1
			}
			tries++
		}
		if v.a != v.b {
			l.crossings(v.a, v.b, float64(m.radius*halfMargin), considerSpot)
		}
	}
	return best
}

// verges is the ground's Verges, and those of the blocks.
func (l *Level) verges(box geom.Box, p geom.Vec2, reach, radius float64, visit func(nearest geom.Vec3, a, b geom.Vec2)) {
	l.Ground.Verges(box, p, min(reach+radius, far), radius, l.now.Off, visit)
	for i := range l.now.Blocks {
		block := &l.now.Blocks[i]
		if !l.boxes[i].Overlaps(box) || l.boxes[i].Closest(p.At(0)).Flat().Sub(p).Len() > reach {
			continue
		}
		vertices := block.vertices(radius)
		for side, b := range vertices {
			a := vertices[(side+7)%8]
			at := a.Lerp(b, ground.NearestOn(a, b, p))
			if foot, found := l.Ground.Drop(at.At(block.Low)); found {
				visit(foot, a, b)
			}
		}
	}
}

// shores visits the places just past barred cells, going out from p along each axis as far as reach. Their corners are nodes.
func (l *Level) shores(p geom.Vec2, reach, radius float64, visit func(geom.Vec2)) {
	for _, way := range [4]geom.Vec2{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		end := p.Add(way.Scale(reach))
		l.now.Grid.runs(p.Scale(1/l.cellSize), end.Scale(1/l.cellSize), func(_, to float64, cost float32) bool {
			if barred(cost) {
				visit(p.Lerp(end, to).Add(way.Scale(radius)))
			}
			return true
		})
	}
}

// beeline returns the point of a goal that is nearest to p, as the crow flies.
func (l *Level) beeline(g Goal, p geom.Vec3) geom.Vec3 {
	if g.Exits == nil {
		foot, _ := l.Ground.Drop(g.Point)
		return foot
	}
	best, found := p, false
	for _, s := range g.Exits.Shapes {
		if q := s.Closest(p); *s.Enabled && (!found || q.Sub(p).Len() < best.Sub(p).Len()) {
			best, found = q, true
		}
	}
	return best
}
