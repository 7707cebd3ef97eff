package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// ejectRange is how far Eject looks for a free place, in metres.
const ejectRange = 32

// Drop returns the ground at p's x and z: the highest that is no more than a step
// above p, or failing that the lowest. Ground with no standing room, for the
// terrain over it, is returned only when there is no other.
func (g *Ground) Drop(p geom.Vec3) (geom.Vec3, bool) {
	at := p.Flat()
	if !p.Finite() {
		return p, false
	}
	if g.endless {
		return at.At(0), true
	}
	best, bestRank, bestGap := p, -1, 0.0
	for _, i := range g.floors.at(at) {
		f := &g.floors.faces[i]
		q, rank := at.At(f.heightAt(at)), 1
		if !f.holds(at, rounding) {
			edge, distance := f.nearestEdge(at)
			if !(distance < crack) {
				continue
			}
			q, rank = at.At(edge.Y), 0
		}
		if q.Y <= p.Y+g.step {
			rank += 2
		}
		if g.roomAt(q, ofTerrain.is) {
			rank += 4
		}
		if gap := math.Abs(q.Y - p.Y); rank > bestRank || rank == bestRank && gap < bestGap {
			best, bestRank, bestGap = q, rank, gap
		}
	}
	return best, bestRank >= 0
}

// Free reports whether a disc can stand on the ground within a step of p: clear
// of walls, with headroom, and inside neither an obstacle nor the terrain.
func (g *Ground) Free(p geom.Vec3, radius float64, off []bool) bool {
	p, stands := g.stand(p, off)
	radius = within(slimmest, radius)
	return stands && (g.clearance.exceeds(p.Flat(), radius) || g.overlap(p, radius, crack, off) == geom.Vec2{})
}

// stand returns the ground within a step of p, and whether there is room on it for a disc of no size.
func (g *Ground) stand(p geom.Vec3, off []bool) (geom.Vec3, bool) {
	height, found := g.floorAt(p.Flat(), p.Y, g.step)
	p = p.Flat().At(height)
	return p, found && p.Finite() && g.roomAt(p, func(o owner) bool { return !o.among(off) })
}

// Eject returns the nearest free place on p's storey for a disc that is in a
// wall or an obstacle. It returns p if that is free, or if none is within 32 m.
func (g *Ground) Eject(p geom.Vec3, radius float64, off []bool) geom.Vec3 {
	radius = within(slimmest, radius)
	if !p.Finite() || g.Free(p, radius, off) {
		return p
	}
	// One who is only squeezed must not be put on the far side of a wall.
	_, squeezed := g.stand(p, off)
	for reach := 0.5; reach <= ejectRange; reach *= 2 {
		best, least := p, reach+radius
		g.wallsNear(disc(p.Flat(), reach), off, func(w *wall) {
			foot := w.nearest(p.Flat())
			if foot.Sub(p).Flat().Len() > least+radius || !g.onStorey(w, p) {
				return
			}
			q := g.besideWall(w, p.Flat(), radius, off)
			move := q.Sub(p).Flat()
			if distance := move.Len(); distance < least && g.Free(q, radius, off) {
				if between, _ := g.firstWall(p, move.Unit(), distance, slimmest, off); !squeezed || between == nil {
					best, least = q, distance
				}
			}
		})
		if best != p {
			return best
		}
	}
	return p
}

// besideWall returns a place in front of a wall, near p, that is clear of its neighbours if it can be.
func (g *Ground) besideWall(w *wall, p geom.Vec2, radius float64, off []bool) geom.Vec3 {
	q := g.before(w, p, radius)
	for range 16 {
		push := g.overlap(q, radius, skin, off)
		if push == (geom.Vec2{}) {
			break
		}
		// Overshooting a little gets out of a wedge in a few pushes.
		q = g.land(q, q.Flat().Add(push).Add(push.Unit().Scale(leeway)))
	}
	return q
}

// before returns the place nearest to p at which a disc touches the front of a wall.
func (g *Ground) before(w *wall, p geom.Vec2, radius float64) geom.Vec3 {
	foot, normal := w.nearest(p), w.along.Perp()
	if w.front(p) > 0 {
		normal, _ = w.away(p)
	}
	return g.land(foot, foot.Flat().Add(normal.Scale(radius)))
}
