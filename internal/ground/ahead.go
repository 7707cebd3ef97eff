package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Hit is a wall in the way.
type Hit struct {
	Distance float64   // how far the disc can go, m
	Normal   geom.Vec2 // unit, away from the wall where they touch
}

// Ahead returns the first wall that a disc meets within reach when it goes from
// p along the unit vector way, up and down whatever ground lies between.
func (g *Ground) Ahead(p geom.Vec3, way geom.Vec2, reach, radius float64, off []bool) (Hit, bool) {
	radius = within(slimmest, radius)
	w, distance := g.firstWall(p, way, within(0, reach), radius, off)
	if w == nil {
		return Hit{}, false
	}
	normal, _ := w.away(p.Flat().Add(way.Scale(distance)))
	return Hit{distance, normal}, true
}

// Flanks returns the nearest wall within reach on the left of one who faces along way,
// and that on the right. Where there is none, the hit is at that reach and has no normal.
func (g *Ground) Flanks(p geom.Vec3, way geom.Vec2, reach float64, off []bool) (flanks [2]Hit) {
	at := p.Flat()
	flanks[0].Distance, flanks[1].Distance = reach, reach
	if g.clearance.exceeds(at, reach) {
		return flanks
	}
	g.wallsNear(disc(at, reach), off, func(w *wall) {
		if front := w.front(at); front < -skin || front >= reach {
			return
		}
		normal, distance := w.away(at)
		flank := &flanks[0]
		if way.Cross(normal) < 0 {
			flank = &flanks[1]
		}
		if distance < flank.Distance && g.onStorey(w, p) {
			*flank = Hit{distance, normal}
		}
	})
	return flanks
}

// firstWall returns the wall that a disc meets first and how far it has gone by then, or nil and reach.
func (g *Ground) firstWall(p geom.Vec3, way geom.Vec2, reach, radius float64, off []bool) (first *wall, distance float64) {
	from, half := p.Flat(), float64(reach/2)
	if g.clearance.exceeds(from.Add(way.Scale(half)), half+radius) {
		return nil, reach
	}
	distance = reach
	g.wallsNear(strip(from, from.Add(way.Scale(reach)), radius), off, func(w *wall) {
		if d, hit := w.sweep(from, way, distance, radius); hit && d < distance && g.meets(w, p, way, d) {
			first, distance = w, d
		}
	})
	return first, distance
}

// meets reports whether a wall that lies some distance ahead in plan is on the
// storey that a walker would be on when it got there.
func (g *Ground) meets(w *wall, p geom.Vec3, way geom.Vec2, distance float64) bool {
	if !g.layered {
		return true
	}
	foot := w.nearest(p.Flat().Add(way.Scale(distance))).Y
	if distance <= g.stride {
		return math.Abs(foot-p.Y) <= g.storey
	}
	if math.Abs(foot-p.Y) > g.storey+float64(g.climb*distance) {
		return false
	}
	height, found := g.follow(p, way, distance)
	return found && math.Abs(foot-height) <= g.storey
}
