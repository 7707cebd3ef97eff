package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// wall is a line on the ground that cannot be crossed from its front, the Perp
// side. From behind it is not there, so whoever is shut in a solid can walk out.
type wall struct {
	a, b   geom.Vec2
	along  geom.Vec2 // unit, from a to b
	length float64
	ya, yb float64 // the height of the ground at each end
	owner  owner
}

func newWall(a, b geom.Vec3, o owner) wall {
	run := b.Sub(a).Flat()
	return wall{a.Flat(), b.Flat(), run.Unit(), run.Len(), a.Y, b.Y, o}
}

func (w *wall) patch(margin float64) patch { return strip(w.a, w.b, margin) }

// end returns the start of the wall for a negative side, and otherwise its end.
func (w *wall) end(side float64) geom.Vec3 {
	if side < 0 {
		return w.a.At(w.ya)
	}
	return w.b.At(w.yb)
}

// front returns how far p is in front of the wall's line.
func (w *wall) front(p geom.Vec2) float64 { return w.along.Cross(p.Sub(w.a)) }

// nearest returns the point of the wall's foot that is nearest to p in plan.
func (w *wall) nearest(p geom.Vec2) geom.Vec3 {
	t := geom.Clamp(p.Sub(w.a).Dot(w.along), 0, w.length)
	return w.a.Add(w.along.Scale(t)).At(geom.Lerp(w.ya, w.yb, t/w.length))
}

// away returns the direction from the wall to a point in front of it, and the distance.
func (w *wall) away(p geom.Vec2) (normal geom.Vec2, distance float64) {
	offset := p.Sub(w.a)
	switch t := offset.Dot(w.along); {
	case t > w.length:
		offset = p.Sub(w.b)
	case t >= 0:
		return w.along.Perp(), w.along.Cross(offset)
	}
	if distance = offset.Len(); distance < skin {
		return w.along.Perp(), distance
	}
	return offset.Scale(1 / distance), distance
}

// sweep returns how far a disc can go from p along a unit way before it meets
// the wall, if that is less than reach. One that overlaps the wall already
// meets it at once, unless it is getting no deeper.
func (w *wall) sweep(p, way geom.Vec2, reach, radius float64) (distance float64, hit bool) {
	front, closing := w.front(p), -w.along.Cross(way)
	if front < -skin || front-float64(max(closing, 0)*reach) >= radius {
		return 0, false
	}
	// Go to where the disc touches the wall's line, and see whether that is on the wall.
	if front > radius {
		distance = (front - radius) / closing
	}
	end := w.a
	switch t := p.Add(way.Scale(distance)).Sub(w.a).Dot(w.along); {
	case t > w.length:
		end = w.b
	case t >= 0:
		return distance, closing > 1e-9
	}
	toEnd := end.Sub(p)
	ahead, aside := toEnd.Dot(way), math.Abs(toEnd.Cross(way))
	if ahead <= 1e-9 || aside >= min(radius, toEnd.Len())-skin/100 {
		return 0, false
	}
	distance = max(ahead-math.Sqrt((radius-aside)*(radius+aside)), 0)
	return distance, distance < reach
}

// wallsNear visits the walls that are switched on and may touch p, some more than once.
func (g *Ground) wallsNear(p patch, off []bool, visit func(*wall)) {
	g.wallIndex.near(p, func(items []int32) {
		for _, i := range items {
			if w := &g.walls[i]; !w.owner.among(off) {
				visit(w)
			}
		}
	})
}

// onStorey reports whether a wall, where it is nearest to p, stands on p's storey.
func (g *Ground) onStorey(w *wall, p geom.Vec3) bool {
	return !g.layered || math.Abs(w.nearest(p.Flat()).Y-p.Y) <= g.storey
}
