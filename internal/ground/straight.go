package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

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
