package place

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/ground"
)

// line is a polyline, from the head of a queue to its tail.
type line []bend

type bend struct {
	at    geom.Vec3
	along float64 // from the head, in plan
}

const (
	// overflow is how far a queue may run on past the end of its line, in metres.
	overflow = 1000
	// elbowRoom is how far from a wall that stops, in metres.
	elbowRoom = 0.3
)

// newLine returns the line through some points, and straight on until a wall. It is nil if they are all one in plan.
func newLine(points []geom.Vec3, g *ground.Ground, off []bool) line {
	l, way := line{{at: points[0]}}, geom.Vec2{}
	for _, p := range points[1:] {
		last := l[len(l)-1]
		if leg := p.Sub(last.at).Flat(); leg.Len() > 0 {
			l, way = append(l, bend{p, last.along + leg.Len()}), leg.Unit()
		}
	}
	if len(l) == 1 {
		return nil
	}
	tail, further := l[len(l)-1], float64(overflow)
	if hit, walled := g.Ahead(tail.at, way, overflow, elbowRoom, off); walled {
		further = hit.Distance
	}
	if further > 0 {
		l = append(l, bend{tail.at.Add(way.Scale(further).At(0)), tail.along + further})
	}
	return l
}

// at returns the ground at a distance from the head, or at the tail if that is nearer.
func (l line) at(along float64, g *ground.Ground) geom.Vec3 {
	next, _ := slices.BinarySearchFunc(l[1:len(l)-1], along, func(b bend, along float64) int { return cmp.Compare(b.along, along) })
	from, to := l[next], l[next+1]
	p := from.at.Lerp(to.at, min((along-from.along)/(to.along-from.along), 1))
	if foot, ok := g.Drop(p); ok {
		return foot
	}
	return p
}
