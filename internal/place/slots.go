package place

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// slots is a place's points as a k-d tree, so that a stadium fills as quickly as a bench.
// The root of each range of them is its middle, and levels split x and z by turns.
type slots struct {
	points []geom.Vec3
	seats  []seat // a resource
}

type seat struct {
	Free  int32 // 1 if it is
	Below int32 // how many are free in its range
}

func newSlots(points []geom.Vec3, seats []seat) slots {
	s := slots{points, seats}
	s.arrange(0, len(points), true)
	return s
}

func coordinate(p geom.Vec3, alongX bool) float64 {
	if alongX {
		return p.X
	}
	return p.Z
}

func (s slots) arrange(start, end int, alongX bool) {
	if start == end {
		return
	}
	slices.SortStableFunc(s.points[start:end], func(a, b geom.Vec3) int { return cmp.Compare(coordinate(a, alongX), coordinate(b, alongX)) })
	root := (start + end) / 2
	s.seats[root] = seat{Free: 1, Below: int32(end - start)}
	s.arrange(start, root, !alongX)
	s.arrange(root+1, end, !alongX)
}

func (s slots) free() int32 { return s.seats[len(s.seats)/2].Below }

// mark frees a slot, with +1, or fills it, with -1.
func (s slots) mark(slot, change int32) {
	s.seats[slot].Free += change
	for start, end := int32(0), int32(len(s.seats)); start <= slot && slot < end; {
		root := (start + end) / 2
		s.seats[root].Below += change
		if slot < root {
			end = root
		} else {
			start = root + 1
		}
	}
}

// take fills the nearest free slot. There must be one.
func (s slots) take(from geom.Vec3) int32 {
	slot := s.find(from, true)
	s.mark(slot, -1)
	return slot
}

// nearest returns the nearest point, free or not.
func (s slots) nearest(from geom.Vec3) geom.Vec3 { return s.points[s.find(from, false)] }

func (s slots) find(from geom.Vec3, onlyFree bool) int32 {
	search := search{slots: s, from: from, onlyFree: onlyFree, least: math.Inf(1)}
	search.visit(0, len(s.points), true, geom.Vec2{})
	return int32(search.best)
}

type search struct {
	slots
	from     geom.Vec3
	onlyFree bool
	best     int
	least    float64 // its distance, squared
}

// visit searches a range, all of which is at least so far away along each axis.
func (s *search) visit(start, end int, alongX bool, away geom.Vec2) {
	root := (start + end) / 2
	if start == end || away.Dot(away) >= s.least || s.onlyFree && s.seats[root].Below == 0 {
		return
	}
	way := s.points[root].Sub(s.from)
	if squared := way.Dot(way); squared < s.least && (!s.onlyFree || s.seats[root].Free > 0) {
		s.best, s.least = root, squared
	}
	beyond := geom.Vec2{X: away.X, Z: way.Z}
	if alongX {
		beyond = geom.Vec2{X: way.X, Z: away.Z}
	}
	if coordinate(way, alongX) > 0 {
		s.visit(start, root, !alongX, away)
		s.visit(root+1, end, !alongX, beyond)
	} else {
		s.visit(root+1, end, !alongX, away)
		s.visit(start, root, !alongX, beyond)
	}
}
