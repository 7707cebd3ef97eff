// Package collider holds the shapes of rigid bodies, and finds where they touch.
//
// Every shape is made of convex pieces, and every piece is the hull of some
// points grown by a radius. So one algorithm serves all pairs of them.
package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Shape is a solid or a surface in its own frame. It never changes.
type Shape struct {
	convex // all of it, unless it has a tree
	bounds geom.Box
	tree   *Tree // of its parts or triangles
	parts  []*Shape
	grain  float64 // a quarter of its parts' mean thickness
	mesh   *mesh
}

// Sphere returns a sphere at the origin.
func Sphere(radius float64) *Shape { return Capsule(radius, 0) }

// Capsule returns a capsule about Y, whose ends have their centres a length apart.
func Capsule(radius, length float64) *Shape { return new(Upright(radius, length)) }

// Upright is Capsule as a value, for those that last only a tick.
func Upright(radius, length float64) Shape {
	top := geom.Vec3{Y: float64(length / 2)}
	s := Shape{convex: convex{radius: radius, few: [3]geom.Vec3{top, top.Scale(-1)}, count: 2}}
	if length == 0 {
		s.count = 1
	}
	s.bounds = geom.Bound(s.points()...).Grow(radius)
	return s
}

// Compound returns the union of convex shapes, which are all in its frame.
func Compound(parts []*Shape) *Shape {
	boxes, grain := make([]geom.Box, len(parts)), 0.0
	for i, part := range parts {
		size := part.bounds.Size()
		boxes[i], grain = part.bounds, grain+min(size.X, size.Y, size.Z)/float64(4*len(parts))
	}
	tree := new(Tree)
	tree.Build(boxes, 1)
	return &Shape{bounds: tree.Bounds(), tree: tree, parts: parts, grain: grain}
}

// Bounds returns the least box round it.
func (s *Shape) Bounds() geom.Box { return s.bounds }

// Parts returns how many parts a compound has, and 1 for any other shape.
func (s *Shape) Parts() int { return max(1, len(s.parts)) }

// IsCompound reports whether Compound made it.
func (s *Shape) IsCompound() bool { return s.tree != nil && s.mesh == nil }

// IsMesh reports whether Mesh made it.
func (s *Shape) IsMesh() bool { return s.mesh != nil }

// Rounding returns the radius of a sphere or capsule, and 0 for any other shape.
func (s *Shape) Rounding() float64 { return s.radius }

// Extent returns a box and a radius that hold the shape when it is turned about
// a point. Both are measured from that point.
func (s *Shape) Extent(turn geom.Quat, about geom.Vec3) (box geom.Box, radius float64) {
	basis := BasisOf(turn)
	if s.tree != nil {
		if s.bounds.Empty() {
			return geom.Box{}, 0
		}
		box = geom.Box{Min: s.bounds.Min.Sub(about), Max: s.bounds.Max.Sub(about)}
		return basis.bound(box), greater(abs(box.Min), abs(box.Max)).Len()
	}
	box, square := nowhere, 0.0
	for _, p := range s.points() {
		p = p.Sub(about)
		square = max(square, p.Dot(p))
		p = basis.Apply(p)
		box.Min, box.Max = lesser(box.Min, p), greater(box.Max, p)
	}
	return box.Grow(s.radius), math.Sqrt(square) + s.radius
}

// Depth returns how far inside a convex shape a point is, and 0 for any other shape.
func (s *Shape) Depth(point geom.Vec3) (depth float64) {
	if s.radius > 0 {
		return s.radius - point.Sub(geom.Vec3{Y: geom.Clamp(point.Y, -s.few[0].Y, s.few[0].Y)}).Len()
	}
	for i := range s.faces {
		if under := s.faces[i].offset - s.faces[i].normal.Dot(point); i == 0 || under < depth {
			depth = under
		}
	}
	return depth
}

// Pieces visits each convex piece that is not gone. It is the hull of the points that scratch then holds, grown by a radius.
func (s *Shape) Pieces(gone []bool, scratch *[]geom.Vec3, visit func(number int32, radius float64)) {
	var room triangle
	count := s.Parts()
	if s.mesh != nil {
		count = len(s.mesh.triangles)
	}
	for number := range int32(count) {
		if !isGone(gone, number) {
			piece := s.piece(number, &room)
			*scratch = append((*scratch)[:0], piece.points()...)
			visit(number, piece.radius)
		}
	}
}

// piece returns a part or a triangle. A triangle is made in the room given.
func (s *Shape) piece(number int32, room *triangle) *convex {
	switch {
	case s.mesh != nil:
		return room.set(s.mesh, number)
	case s.tree != nil:
		return &s.parts[number].convex
	}
	return &s.convex
}

func isGone(gone []bool, part int32) bool { return int(part) < len(gone) && gone[part] }
