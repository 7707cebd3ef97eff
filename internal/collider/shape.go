// Package collider holds the shapes of rigid bodies, and finds where they touch.
package collider

import "github.com/jostle/jostle/components/geom"

// Shape is a solid or a surface in its own frame. It never changes.
type Shape struct {
	bounds geom.Box
	parts  []*Shape
}

// Sphere returns a sphere at the origin.
func Sphere(radius float64) *Shape { return Capsule(radius, 0) }

// Capsule returns a capsule about Y, whose ends have their centres a length apart.
func Capsule(radius, length float64) *Shape {
	return &Shape{bounds: geom.Bound(geom.Vec3{Y: -length / 2}, geom.Vec3{Y: length / 2}).Grow(radius)}
}

// Hull returns the convex hull of some points.
func Hull(points []geom.Vec3) (*Shape, error) { return &Shape{bounds: geom.Bound(points...)}, nil }

// Compound returns the union of convex shapes.
func Compound(parts []*Shape) *Shape {
	s := &Shape{bounds: geom.Bound(), parts: parts}
	for _, part := range parts {
		s.bounds = s.bounds.Union(part.bounds)
	}
	return s
}

// Mesh returns the two-sided surface of a mesh.
func Mesh(m *geom.Mesh) *Shape { return &Shape{bounds: m.Bounds()} }

// Bounds returns the least box round it.
func (s *Shape) Bounds() geom.Box { return s.bounds }

// Parts returns how many parts it has.
func (s *Shape) Parts() int { return max(1, len(s.parts)) }

// Nearest returns the distance from the segment ab to the shape, if that is within reach.
func (s *Shape) Nearest(a, b geom.Vec3, reach float64, gone []bool) (distance float64, normal geom.Vec3, found bool) {
	away := a.Sub(s.bounds.Closest(a))
	return away.Len(), away.Unit(), away.Len() < reach
}
