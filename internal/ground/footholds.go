package ground

import (
	"iter"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Footholds yields the places at p, between two heights, where a disc can stand. There is one at most on each storey.
func (g *Ground) Footholds(p geom.Vec2, low, high, radius float64, off []bool) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		for floor := low; ; {
			height, found := g.lowestFloor(p, floor, high)
			if !found {
				return
			}
			floor = height + flush
			if q, _ := g.stand(p.At(height), off); g.Free(q, radius, off) {
				if !yield(q) {
					return
				}
				floor = max(floor, q.Y+g.storey)
			}
		}
	}
}

func (g *Ground) lowestFloor(p geom.Vec2, low, high float64) (height float64, found bool) {
	if g.endless {
		return 0, low <= 0 && high >= 0
	}
	height = math.Inf(1)
	for _, i := range g.floors.at(p) {
		if f := &g.floors.faces[i]; f.holds(p, rounding) {
			if h := f.heightAt(p); h >= low && h <= high && h < height {
				height, found = h, true
			}
		}
	}
	return height, found
}

// Verges visits, for each wall of any storey that is in a box and within reach of p, the nearest place at which a disc
// stands before it, and the line of all such places. Some come more than once, and not all are free.
func (g *Ground) Verges(box geom.Box, p geom.Vec2, reach, radius float64, off []bool, visit func(nearest geom.Vec3, a, b geom.Vec2)) {
	near := geom.Bound(p.At(0)).Grow(reach)
	r := rect{box.Closest(near.Min).Flat(), box.Closest(near.Max).Flat()}
	g.wallsNear(disc(r.low.Lerp(r.high, 0.5), float64(r.longerSide()/2)), off, func(w *wall) {
		if w.nearest(p).Flat().Sub(p).Len() <= reach {
			out := w.along.Perp().Scale(radius)
			visit(g.before(w, p, radius), w.a.Add(out), w.b.Add(out))
		}
	})
}

// SnapRange is how far from the ground a point may be in plan, and still stand for the nearest there is. It is in metres.
const SnapRange = 2

// Snap returns the ground at p as Drop does, or failing that the nearest place within SnapRange where a disc can stand.
func (g *Ground) Snap(p geom.Vec3, radius float64, off []bool) (geom.Vec3, bool) {
	if foot, ok := g.Drop(p); ok || !p.Finite() {
		return foot, ok
	}
	best, least := p, math.Inf(1)
	radius = within(slimmest, radius)
	g.wallsNear(disc(p.Flat(), SnapRange), off, func(w *wall) {
		if distance := w.nearest(p.Flat()).Sub(p).Flat().Len(); distance <= min(SnapRange, least+radius) {
			if q := g.besideWall(w, p.Flat(), radius, off); q.Sub(p).Len() < least && g.Free(q, radius, off) {
				best, least = q, q.Sub(p).Len()
			}
		}
	})
	return best, best != p
}
