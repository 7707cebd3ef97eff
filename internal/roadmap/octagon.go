package roadmap

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Octagon is an upright prism with eight sides at 45°, some of which may have no length. It fits a box
// exactly, and a cylinder within 8%.
type Octagon struct {
	Centre    geom.Vec2
	Axis      geom.Vec2  // the normal of the first side
	Reach     [8]float64 // from the centre to each side, in the sense of Perp
	Low, High float64
}

// Enclose returns the least octagon round some points, grown by a radius. Its first side faces along an axis.
func Enclose(points []geom.Vec3, radius float64, axis geom.Vec2) Octagon {
	box := geom.Bound(points...).Grow(radius)
	o := Octagon{Centre: box.Centre().Flat(), Axis: axis, Low: box.Min.Y, High: box.Max.Y}
	for i, normal := range o.normals() {
		o.Reach[i] = math.Inf(-1)
		for _, p := range points {
			o.Reach[i] = max(o.Reach[i], p.Flat().Sub(o.Centre).Dot(normal)+radius)
		}
	}
	return o
}

// Upright returns the axis that best fits an octagon to a box that has been turned.
func Upright(turn geom.Quat) geom.Vec2 {
	x, z := turn.Rotate(geom.Vec3{X: 1}).Flat(), turn.Rotate(geom.Vec3{Z: 1}).Flat()
	if z.Dot(z) > x.Dot(x)+0.01 {
		return z.Unit()
	}
	return x.Unit()
}

func (o *Octagon) normals() (n [8]geom.Vec2) {
	n[0], n[1] = o.Axis, o.Axis.Add(o.Axis.Perp()).Scale(math.Sqrt2/2)
	for i := 2; i < len(n); i++ {
		n[i] = n[i-2].Perp()
	}
	return n
}

// vertices returns where each side meets the next, once they have all been moved out by a margin.
func (o *Octagon) vertices(margin float64) (v [8]geom.Vec2) {
	for i, normal := range o.normals() {
		own, next := o.Reach[i]+margin, o.Reach[(i+1)%8]+margin
		v[i] = o.Centre.Add(normal.Scale(own)).Add(normal.Perp().Scale(float64(next*math.Sqrt2) - own))
	}
	return v
}

// Bounds returns the least box round it.
func (o *Octagon) Bounds() geom.Box {
	box := geom.Bound()
	for _, v := range o.vertices(0) {
		box = box.Union(geom.Box{Min: v.At(o.Low), Max: v.At(o.High)})
	}
	return box
}

// Include grows it to hold another that has the same axis.
func (o *Octagon) Include(other *Octagon) {
	for i, normal := range o.normals() {
		o.Reach[i] = max(o.Reach[i], other.Reach[i]+other.Centre.Sub(o.Centre).Dot(normal))
	}
	o.Low, o.High = min(o.Low, other.Low), max(o.High, other.High)
}

// Holds reports whether no part of another is more than about a distance outside it.
func (o *Octagon) Holds(other *Octagon, distance float64) bool {
	for _, v := range other.vertices(0) {
		if _, beyond := o.exit(v); beyond > distance {
			return false
		}
	}
	return other.Low >= o.Low-distance && other.High <= o.High+distance
}

// clip returns the part of the line from a to b, between 0 and 1, that is within a margin of it in plan (Cyrus and Beck 1978).
func (o *Octagon) clip(a, b geom.Vec2, margin float64) (from, to float64, meets bool) {
	from, to, a, b = 0, 1, a.Sub(o.Centre), b.Sub(o.Centre)
	for i, normal := range o.normals() {
		start, end := a.Dot(normal)-o.Reach[i]-margin, b.Dot(normal)-o.Reach[i]-margin
		switch {
		case start >= 0 && end >= 0:
			return 0, 0, false
		case start > 0:
			from = max(from, start/(start-end))
		case end > 0:
			to = min(to, start/(start-end))
		}
	}
	return from, to, from < to
}

// exit returns the normal of the side that p is furthest beyond, or least behind.
func (o *Octagon) exit(p geom.Vec2) (normal geom.Vec2, beyond float64) {
	beyond = math.Inf(-1)
	for i, n := range o.normals() {
		if d := p.Sub(o.Centre).Dot(n) - o.Reach[i]; d > beyond {
			normal, beyond = n, d
		}
	}
	return normal, beyond
}
