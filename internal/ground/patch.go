package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// patch is a triangle in plan with a margin round it. Segments and discs are
// triangles with repeated corners.
type patch struct {
	a, b, c geom.Vec2
	margin  float64
}

func disc(centre geom.Vec2, radius float64) patch { return patch{centre, centre, centre, radius} }

func strip(a, b geom.Vec2, margin float64) patch { return patch{a, b, b, margin} }

// rect is a box in plan.
type rect struct{ low, high geom.Vec2 }

// nowhere is the rect whose union with another is that other.
var nowhere = rect{geom.Vec2{X: math.Inf(1), Z: math.Inf(1)}, geom.Vec2{X: math.Inf(-1), Z: math.Inf(-1)}}

func (r rect) union(s rect) rect {
	return rect{
		geom.Vec2{X: min(r.low.X, s.low.X), Z: min(r.low.Z, s.low.Z)},
		geom.Vec2{X: max(r.high.X, s.high.X), Z: max(r.high.Z, s.high.Z)},
	}
}

func (r rect) overlaps(s rect) bool {
	return r.low.X <= s.high.X && s.low.X <= r.high.X && r.low.Z <= s.high.Z && s.low.Z <= r.high.Z
}

func (r rect) longerSide() float64 { return max(r.high.X-r.low.X, r.high.Z-r.low.Z) }

func (p *patch) bounds() rect {
	west, east := extremes(p.a.X, p.b.X, p.c.X)
	south, north := extremes(p.a.Z, p.b.Z, p.c.Z)
	return rect{geom.Vec2{X: west - p.margin, Z: south - p.margin}, geom.Vec2{X: east + p.margin, Z: north + p.margin}}
}

// extremes is quicker than min and max, which must look out for NaN and -0.
func extremes(a, b, c float64) (least, most float64) {
	if a > b {
		a, b = b, a
	}
	if c < a {
		return c, b
	}
	if c > b {
		return a, c
	}
	return a, b
}

// across returns the range of x that the patch takes up between two values of z.
func (p *patch) across(south, north float64) (west, east float64) {
	south, north = south-p.margin, north+p.margin
	west, east = math.Inf(1), math.Inf(-1)
	for _, edge := range [3][2]geom.Vec2{{p.a, p.b}, {p.b, p.c}, {p.c, p.a}} {
		a, b := edge[0], edge[1]
		if s := whole.above(a.Z-south, b.Z-south).above(north-a.Z, north-b.Z); !s.empty() {
			enter, leave := geom.Lerp(a.X, b.X, s.from), geom.Lerp(a.X, b.X, s.to)
			west, east = min(west, enter, leave), max(east, enter, leave)
		}
	}
	return west - p.margin, east + p.margin
}

// span is a part of a segment, which runs from 0 to 1.
type span struct{ from, to float64 }

var whole = span{0, 1}

func (s span) empty() bool { return !(s.from <= s.to) }

// above returns the part of s where a quantity is not negative, given its values at 0 and 1.
func (s span) above(at0, at1 float64) span {
	switch {
	case at0 < 0 && at1 < 0:
		return span{1, 0}
	case at0 < 0:
		s.from = max(s.from, at0/(at0-at1))
	case at1 < 0:
		s.to = min(s.to, at0/(at0-at1))
	}
	return s
}

// NearestOn returns how far from a to b, from 0 to 1, the segment is nearest to p.
func NearestOn(a, b, p geom.Vec2) float64 {
	ab := b.Sub(a)
	return geom.Clamp(p.Sub(a).Dot(ab)/ab.Dot(ab), 0, 1)
}
