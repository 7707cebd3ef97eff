package shape

import "github.com/jostle/jostle/components/geom"

// Shape answers questions about a mesh where it stands. Its queries are safe for
// concurrent use, and allocate only the first time, when they build an index.
// None of them depends on which way the faces point.
type Shape struct {
	Mesh   *geom.Mesh
	Bounds geom.Box
	form   form
}

// form is one way to answer the queries: from the mesh, or from a formula.
type form interface {
	solid() bool
	contains(p geom.Vec3) bool
	closest(p geom.Vec3) geom.Vec3
	ray(from, direction geom.Vec3, length float64) (distance float64, hit bool)
}

// New returns the shape of a mesh, which must not change afterwards.
func New(m *geom.Mesh) *Shape {
	return &Shape{Mesh: m, Bounds: m.Bounds(), form: newSurface(m)}
}

// Solid reports whether the shape is closed, and so has an inside.
func (s *Shape) Solid() bool { return s.form.solid() }

// Contains reports whether p is inside a solid shape, or within Touch of its surface.
func (s *Shape) Contains(p geom.Vec3) bool {
	b := &s.Bounds
	return p.X >= b.Min.X-Touch && p.X <= b.Max.X+Touch &&
		p.Z >= b.Min.Z-Touch && p.Z <= b.Max.Z+Touch &&
		p.Y >= b.Min.Y-Touch && p.Y <= b.Max.Y+Touch && s.form.contains(p)
}

// Closest returns the point on the faces or lines that is nearest to p, from
// inside as from outside. With no faces or lines it is the nearest vertex.
func (s *Shape) Closest(p geom.Vec3) geom.Vec3 { return s.form.closest(p) }

// Ray returns the distance to the first face, front or back, that a ray meets
// within its length. From inside a solid, that is where the ray leaves.
func (s *Shape) Ray(from, unitDirection geom.Vec3, length float64) (distance float64, hit bool) {
	return s.form.ray(from, unitDirection, length)
}
