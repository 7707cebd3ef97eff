package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

const (
	mostStrides = 1 << 16 // in one move: 16 km at the usual stride
	mostSlides  = 4       // walls met in one stride
	easing      = 0.25    // the share of its radius by which a disc leaves a wall in one move
)

// Move returns where a disc that stands at from gets to by a step in plan. It
// slides along walls, keeps its radius clear of them, and ends on the ground of
// the storey that it has walked to. One that starts too near a wall is eased out.
// One that is not on the ground, or is given a step that is not finite, stays.
func (g *Ground) Move(from geom.Vec3, step geom.Vec2, radius float64, off []bool) geom.Vec3 {
	radius = within(slimmest, radius)
	if most := math.Abs(step.X) + math.Abs(step.Z); most <= g.stride && g.clearance.exceeds(from.Flat(), radius+most) {
		return g.land(from, from.Flat().Add(step))
	}
	length := step.Len()
	if !from.Finite() || !geom.Finite(length) {
		return from
	}
	p := from
	if push := g.overlap(p, radius, skin, off); push != (geom.Vec2{}) {
		p = g.land(p, g.slide(p, push.Limit(min(easing*radius, g.stride)), radius, off))
	}
	if length <= g.stride {
		return g.land(p, g.slide(p, step, radius, off))
	}
	strides := math.Ceil(length / g.stride)
	step = step.Scale(1 / strides)
	for range min(geom.Int32(strides), mostStrides) {
		before := p
		if p = g.land(p, g.slide(p, step, radius, off)); p == before {
			break
		}
	}
	return p
}

// land returns the ground at a place within a stride of from, or from if there is none.
func (g *Ground) land(from geom.Vec3, to geom.Vec2) geom.Vec3 {
	if g.endless {
		return to.At(0)
	}
	if height, found := g.floorAt(to, from.Y, g.storey); found {
		return to.At(height)
	}
	return from
}

// slide returns where a step of at most a stride ends.
func (g *Ground) slide(from geom.Vec3, step geom.Vec2, radius float64, off []bool) geom.Vec2 {
	p, rest, share := from.Flat(), step, 1.0
	var last geom.Vec2 // the normal of the wall being followed
	for range mostSlides {
		length := rest.Len()
		if length < skin/1000 {
			break
		}
		way := rest.Scale(1 / length)
		w, distance := g.firstWall(p.At(from.Y), way, length, radius, off)
		if w == nil {
			return p.Add(rest)
		}
		p, share = p.Add(way.Scale(distance)), share*(1-distance/length)
		// What is left of the original step is turned, not what the last wall made
		// of it. Otherwise a disc pressed into a blunt corner would shiver there.
		normal, _ := w.away(p)
		rest = step.Sub(normal.Scale(min(step.Dot(normal), 0))).Scale(share)
		if rest.Dot(last) < -skin/1000 {
			break
		}
		last = normal
	}
	return p
}

// overlap returns the push that would take a disc out of the wall that it is deepest in.
// A wall counts if the centre is up to so far behind it.
func (g *Ground) overlap(p geom.Vec3, radius, behind float64, off []bool) (push geom.Vec2) {
	at, deepest := p.Flat(), skin
	g.wallsNear(disc(at, radius), off, func(w *wall) {
		if front := w.front(at); front < -behind || front >= radius-skin {
			return
		}
		if normal, distance := w.away(at); radius-distance > deepest && g.onStorey(w, p) {
			deepest = radius - distance
			push = normal.Scale(deepest)
		}
	})
	return push
}
