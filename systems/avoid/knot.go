package avoid

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

const (
	// Those who stand with a gap of under so many of a walker's radii between them bar its way together [0.46 m].
	passRadii = 2.3
	// It aims to pass their end by so many [0.3 m].
	berthRadii = 1.5
	// largestKnot bounds the work. Of a larger one, only the nearest part is traced.
	largestKnot = 48
)

// The two hands of one who faces along +X.
const left, right = 0, 1

// knot is people who stand too close together to be passed between, as one walker sees them.
type knot struct {
	own  *body
	way  geom.Vec2 // straight to its goal
	goal float64   // how far that is

	standers []int32 // those that its team can see
	ranks    []int32
	bearings []float64 // of each of those, from the way; they go on past a half turn if the knot curls
	ends     [2]end

	probe team // of one, to find a member's neighbours
}

// end is the edge of a knot on one hand.
type end struct {
	angle, distance float64
	closed          bool // by a wall
}

func between(from, to *body) geom.Vec2 {
	return geom.Vec2{X: float64(offset(to.X, from.X)), Z: float64(offset(to.Z, from.Z))}
}

// toward returns where another is: X along the way, and Z to the right of it.
func (k *knot) toward(other *body) geom.Vec2 {
	at := between(k.own, other)
	return geom.Vec2{X: k.way.Dot(at), Z: k.way.Cross(at)}
}

// trace finds the knot that one who stands belongs to, and its ends. It reports false for one who stands clear of others and of walls.
func (k *knot) trace(s *System, first int32) bool {
	at, pass := k.toward(s.body(first)), float32(k.own.Radius*passRadii)
	k.ranks, k.bearings = append(k.ranks[:0], first), append(k.bearings[:0], geom.Atan2(at.Z, at.X))
	for i := 0; i < len(k.ranks) && len(k.ranks) < largestKnot; i++ {
		member := s.body(k.ranks[i])
		k.probe.first, k.probe.size = int(k.ranks[i]), 1
		k.probe.scout(&s.grid, horizon{sight: member.Radius + pass})
		for _, r := range k.probe.runs {
			for j := r.Start; j < r.End && len(k.ranks) < largestKnot; j++ {
				other := s.body(j)
				apart, reach := between(member, other), float64(member.Radius+other.Radius+pass)
				if stands(other) && apart.Dot(apart) < reach*reach && s.bars(other, k.own) && !slices.Contains(k.ranks, j) {
					k.add(j, k.toward(other), k.toward(member), k.bearings[i])
				}
			}
		}
	}
	k.ends = [2]end{}
	for i, rank := range k.ranks {
		k.widen(s, rank, k.bearings[i])
	}
	return len(k.ranks) > 1 || k.ends[left].closed || k.ends[right].closed
}

// add takes in one who is beside a member, unless it is beyond the goal.
func (k *knot) add(rank int32, at, beside geom.Vec2, bearing float64) {
	if at.X < k.goal {
		k.ranks, k.bearings = append(k.ranks, rank), append(k.bearings, bearing+geom.Atan2(beside.Cross(at), beside.Dot(at)))
	}
}

// widen moves the ends out to clear a member, and closes one if the member stands by a wall on that hand.
func (k *knot) widen(s *System, rank int32, bearing float64) {
	member, radius := s.body(rank), float64(k.own.Radius)
	distance := between(k.own, member).Len()
	half := geom.Asin(min((float64(member.Radius)+float64(radius*(1+berthRadii)))/distance, 1))
	if e := &k.ends[left]; bearing-half < e.angle {
		e.angle, e.distance = bearing-half, distance
	}
	if e := &k.ends[right]; bearing+half > e.angle {
		e.angle, e.distance = bearing+half, distance
	}
	if w := s.world; !w.Ground.Open() {
		for hand, wall := range w.Ground.Flanks(*w.Position.At(s.row(int(rank))), k.way, float64(member.Radius)+float64(2*radius), w.Off) {
			k.ends[hand].closed = k.ends[hand].closed || math.Abs(k.way.Cross(wall.Normal)) > 1-headOn
		}
	}
}
