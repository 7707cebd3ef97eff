package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// skirt swings a blocked way to one side, +1 being the Perp side, until it
// clears a corner that the disc can get round. It returns that heading and a
// place just past the corner.
func (d *detour) skirt(from geom.Vec3, way geom.Vec2, w *wall, side float64) (past geom.Vec3, heading geom.Vec2, found bool) {
	p := from.Flat()
	corner := w.outerEnd(p, side)
	swung := 0.0
	for range mostCorners {
		if corner.Flat().Sub(d.start).Len() > horizon {
			break
		}
		if next, joined := d.beyond(corner, p, side); joined {
			corner = next
			continue
		}
		// Leave a berth if there is room for one, and otherwise graze the corner.
		var blocker *wall
		for _, room := range [2]float64{d.radius + berth, d.radius + leeway} {
			var abreast, distance float64
			heading, abreast = tangent(p, corner.Flat(), room, side)
			blocker, distance = d.firstWall(from, heading, abreast+room, d.radius, d.off)
			if distance > abreast+flush {
				return p.Add(heading.Scale(distance - leeway)).At(corner.Y), heading, true
			}
		}
		swing := bearing(way, heading, side)
		if blocker == nil || swing <= swung {
			break // it has come full circle
		}
		swung, corner = swing, blocker.outerEnd(p, side)
	}
	return geom.Vec3{}, geom.Vec2{}, false
}

// beyond looks for walls that leave no room to pass between them and a corner.
// It returns the end of theirs that is furthest to the side as seen from p.
func (d *detour) beyond(corner geom.Vec3, p geom.Vec2, side float64) (next geom.Vec3, joined bool) {
	at, width := corner.Flat(), float64(2*d.radius)
	furthest := 1e-9
	d.wallsNear(disc(at, width), d.off, func(w *wall) {
		if w.front(p) < -skin || w.nearest(at).Flat().Sub(at).Len() >= width || !d.onStorey(w, corner) {
			return
		}
		end := w.outerEnd(p, side)
		if swing := bearing(at.Sub(p), end.Flat().Sub(p), side); swing > furthest && swing < 2 {
			next, joined, furthest = end, true, swing
		}
	})
	return next, joined
}

// outerEnd returns the end of the wall that is further to one side as seen from p, in front of it.
func (w *wall) outerEnd(p geom.Vec2, side float64) geom.Vec3 {
	if w.front(p) < skin { // end on
		return w.end(w.along.Dot(p.Sub(w.a)))
	}
	return w.end(side)
}

// tangent returns the unit heading from p that passes a corner on one side with
// the given room, and how far along it the corner is abreast. From too near the
// corner, it goes round it.
func tangent(p, corner geom.Vec2, room, side float64) (heading geom.Vec2, abreast float64) {
	toCorner := corner.Sub(p)
	abreast = math.Sqrt(max(toCorner.Dot(toCorner)-float64(room*room), 0))
	return toCorner.Scale(abreast).Add(toCorner.Perp().Scale(side * room)).Unit(), abreast
}

// bearing grows from 0 to 4 as b swings a full circle from a, to one side. It orders angles without measuring them.
func bearing(a, b geom.Vec2, side float64) float64 {
	x, z := a.Dot(b), float64(side*a.Cross(b))
	cosine := x / (math.Abs(x) + math.Abs(z))
	if z < 0 {
		return 3 + cosine
	}
	return 1 - cosine
}
