package ground

import (
	"iter"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Layered reports whether some floor lies over another.
func (g *Ground) Layered() bool { return g.layered }

// Storey returns the height within which ground is on a walker's own storey.
func (g *Ground) Storey() float64 { return g.storey }

// Follow returns the ground that a walker reaches by going straight from p to a place in plan, heedless of walls.
func (g *Ground) Follow(p geom.Vec3, to geom.Vec2) (geom.Vec3, bool) {
	if !g.layered {
		height, found := g.floorAt(to, 0, 2*furthest)
		return to.At(height), found
	}
	run := to.Sub(p.Flat())
	height, found := g.follow(p, run.Unit(), run.Len())
	return to.At(height), found
}

// Walk returns where a disc ends that goes straight from p to a place in plan, or false if a wall is in its way.
// It looks a stretch at a time, so it costs little when the wall is near.
func (g *Ground) Walk(p geom.Vec3, to geom.Vec2, radius float64, off []bool) (geom.Vec3, bool) {
	const shortest = 4.0 // m
	radius = within(slimmest, radius)
	from, run := p.Flat(), to.Sub(p.Flat())
	way, length := run.Unit(), within(0, run.Len())
	for gone, look := 0.0, shortest; gone < length; {
		stretch := g.clearance.at(p.Flat()) - radius
		if stretch >= shortest/2 {
			stretch, look = min(stretch, length-gone), shortest
		} else {
			stretch = min(look, length-gone)
			if w, _ := g.firstWall(p, way, stretch, radius, off); w != nil {
				return p, false
			}
			if !g.layered { // or each wall ahead would have the floor followed to it
				look *= 2
			}
		}
		if gone += stretch; g.layered {
			height, found := g.follow(p, way, stretch)
			if p.Y = height; !found {
				return p, false
			}
		}
		p = from.Add(way.Scale(gone)).At(p.Y)
	}
	if g.layered {
		return to.At(p.Y), true
	}
	return g.Follow(p, to)
}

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

// Crossings visits the places on the line from a to b where a disc that went along it would
// meet a wall of any storey, and where it would be clear of it again. Some come more than once.
func (g *Ground) Crossings(a, b geom.Vec2, radius float64, off []bool, visit func(geom.Vec3)) {
	way, length := b.Sub(a).Unit(), b.Sub(a).Len()
	g.wallsNear(strip(a, b, radius), off, func(w *wall) {
		first, last := w.overlapped(a, way, radius)
		for _, t := range [2]float64{first, last} {
			if t >= 0 && t <= length {
				p := a.Add(way.Scale(t))
				visit(p.At(w.nearest(p).Y))
			}
		}
	})
}

// overlapped returns the stretch of an endless line that is within a radius of the wall. Its ends are infinite if there is none.
func (w *wall) overlapped(from, way geom.Vec2, radius float64) (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for _, end := range [2]geom.Vec2{w.a, w.b} {
		if ahead, aside := end.Sub(from).Dot(way), math.Abs(end.Sub(from).Cross(way)); aside < radius {
			half := math.Sqrt((radius - aside) * (radius + aside))
			first, last = min(first, ahead-half), max(last, ahead+half)
		}
	}
	for _, side := range [2]float64{radius, -radius} {
		t := (side - w.front(from)) / w.along.Cross(way)
		if along := from.Add(way.Scale(t)).Sub(w.a).Dot(w.along); along >= 0 && along <= w.length {
			first, last = min(first, t), max(last, t)
		}
	}
	return first, last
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
