package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Patch is up to four points of contact with one normal, which runs from A to B.
type Patch struct {
	Normal geom.Vec3
	Count  int
	Points [4]Point
}

// Point is a place on B's surface that touches A, or may soon.
type Point struct {
	At           geom.Vec3
	Gap          float64 // negative if they overlap
	PartA, PartB int32
}

// bearing is how much wider than the least a gap may be, and still be taken to bear weight, in metres.
const bearing = 2e-3

// reduce appends a patch of the points that best stand for many, which it reorders.
// Those that bear weight come first. If it may, it gives the rest a patch of their own.
func reduce(to []Patch, normal geom.Vec3, points []Point, split bool) []Patch {
	if len(points) == 0 {
		return to
	}
	least := points[0].Gap
	for i := range points {
		least = min(least, points[i].Gap)
	}
	near := 0
	for i := range points {
		if points[i].Gap <= max(least, 0)+bearing {
			points[i], points[near] = points[near], points[i]
			near++
		}
	}
	to = append(to, Patch{Normal: normal})
	to[len(to)-1].spread(points[:near])
	if split && len(points)-near > 4-to[len(to)-1].Count {
		to = append(to, Patch{Normal: normal})
	}
	to[len(to)-1].spread(points[near:])
	return to
}

// spread fills the patch with the points that widen it most.
func (p *Patch) spread(points []Point) {
	if len(points) == 0 {
		return
	}
	if p.Count == 0 {
		p.Points[0], p.Count = points[p.first(points)], 1
	}
	for p.Count < len(p.Points) {
		best, most := -1, 0.0
		for i := range points {
			if gain := p.gain(points[i].At); gain > most {
				best, most = i, gain
			}
		}
		if best < 0 {
			return
		}
		p.Points[p.Count] = points[best]
		p.Count++
	}
}

// first returns the deepest point. Where they are level, that is one on the rim.
func (p *Patch) first(points []Point) (best int) {
	if len(points) == 1 {
		return 0
	}
	const tilt = 1e-3
	u := p.Normal.Perp()
	lean := u.Scale(0.8 * tilt).Add(p.Normal.Cross(u).Scale(0.6 * tilt)) // askew, so as not to be square to a box's side
	least := math.Inf(1)
	for i := range points {
		if rank := points[i].Gap + points[i].At.Sub(points[0].At).Dot(lean); rank < least {
			best, least = i, rank
		}
	}
	return best
}

// gain measures how much a point would widen the patch. It is positive only if that is worth having.
func (p *Patch) gain(at geom.Vec3) float64 {
	const apart, slimmest = 1e-4, 0.01 // m, and a ratio of height to length
	a, b := p.Points[0].At.Sub(at), p.Points[1].At.Sub(at)
	if p.Count == 1 {
		return square(a.Across(p.Normal)) - apart*apart
	}
	ab, least := a.Cross(b).Dot(p.Normal), float64(slimmest*square(a.Sub(b)))
	if p.Count == 2 {
		return math.Abs(ab) - least
	}
	c := p.Points[2].At.Sub(at)
	bc, ca := b.Cross(c).Dot(p.Normal), c.Cross(a).Dot(p.Normal)
	return math.Abs(ab) + math.Abs(bc) + math.Abs(ca) - math.Abs(ab+bc+ca) - least
}
