package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// raySearch is a search for the first hit. Triangles are tested as seen down the
// ray, where neighbours work out the same bits for the side that they share, so
// that nothing passes between them (Woop, Benthin and Wald 2013).
type raySearch struct {
	view    pose      // from the ray's origin, with y along it
	inverse geom.Vec3 // of the direction, axis by axis
	length  float64   // to the best hit so far
	hit     bool
}

func (t *tree) ray(from, direction geom.Vec3, length float64) (distance float64, hit bool) {
	across := geom.Vec3{X: 1}
	if math.Abs(direction.X) > 0.5 {
		across = geom.Vec3{Y: 1}
	}
	across = direction.Cross(across)
	s := raySearch{
		view:    pose{x: across, y: direction, z: across.Cross(direction), at: from},
		inverse: geom.Vec3{X: finiteInverse(direction.X), Y: finiteInverse(direction.Y), Z: finiteInverse(direction.Z)},
		length:  min(length, math.MaxFloat64),
	}
	if root := &t.nodes[0]; s.entry(&root.box) <= s.length {
		s.visit(t, root)
	}
	if !s.hit {
		return 0, false
	}
	return s.length, true
}

// finiteInverse stops short of infinity, whose product with 0 would be NaN.
func finiteInverse(x float64) float64 { return geom.Clamp(1/x, -1e200, 1e200) }

func (s *raySearch) visit(t *tree, n *node) {
	if n.count != branch {
		for _, v := range t.leaf(n) {
			s.try(s.view.local(t.vertices[v[0]]), s.view.local(t.vertices[v[1]]), s.view.local(t.vertices[v[2]]))
		}
		return
	}
	near, far := &t.nodes[n.first], &t.nodes[n.first+1]
	toNear, toFar := s.entry(&near.box), s.entry(&far.box)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear <= s.length {
		s.visit(t, near)
	}
	if toFar <= s.length {
		s.visit(t, far)
	}
}

// entry returns the distance at which the ray is first in a box, or infinity.
func (s *raySearch) entry(box *geom.Box) float64 {
	a, b := box.Min.Sub(s.view.at).Mul(s.inverse), box.Max.Sub(s.view.at).Mul(s.inverse)
	enter := max(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z), 0)
	if enter <= min(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)) {
		return enter
	}
	return math.Inf(1)
}

// try tests a triangle that is given in the ray's view.
func (s *raySearch) try(a, b, c geom.Vec3) {
	u, v, w := b.Flat().Cross(c.Flat()), c.Flat().Cross(a.Flat()), a.Flat().Cross(b.Flat())
	if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) || u+v+w == 0 {
		return
	}
	// Seen edge on, the weights are all rounding error and can agree by chance.
	if min(a.X, b.X, c.X) > 0 || max(a.X, b.X, c.X) < 0 || min(a.Z, b.Z, c.Z) > 0 || max(a.Z, b.Z, c.Z) < 0 {
		return
	}
	if distance := weightedHeight(a, b, c, u, v, w); distance >= 0 && distance <= s.length {
		s.length, s.hit = distance, true
	}
}

// weightedHeight returns y at the given weights of three corners, exactly if they are level.
func weightedHeight(a, b, c geom.Vec3, u, v, w float64) float64 {
	return a.Y + (float64(v*(b.Y-a.Y))+float64(w*(c.Y-a.Y)))/(u+v+w)
}
