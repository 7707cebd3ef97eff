package collider

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Resizable is a copy of a convex shape or a mesh that can be scaled about its origin.
type Resizable struct {
	shape    Shape
	original *Shape
	scale    float64
}

// NewResizable returns one at a scale of 1.
func NewResizable(original *Shape) *Resizable {
	s := *original
	s.many, s.faces = slices.Clone(s.many), slices.Clone(s.faces)
	if s.mesh != nil {
		s.mesh = &mesh{slices.Clone(s.mesh.vertices), s.mesh.triangles, s.mesh.wings}
		s.tree = &Tree{nodes: slices.Clone(s.tree.nodes), items: s.tree.items}
	}
	return &Resizable{s, original, 1}
}

// At returns the shape at a positive scale. It lasts until the next call.
func (r *Resizable) At(scale float64) *Shape {
	s, from := &r.shape, r.original
	if scale == r.scale {
		return s
	}
	points := func(to, from []geom.Vec3) {
		for i, p := range from {
			to[i] = p.Scale(scale)
		}
	}
	box := func(b geom.Box) geom.Box { return geom.Box{Min: b.Min.Scale(scale), Max: b.Max.Scale(scale)} }
	r.scale, s.bounds, s.radius, s.centre = scale, box(from.bounds), from.radius*scale, from.centre.Scale(scale)
	points(s.points(), from.points())
	for i := range s.faces {
		s.faces[i].offset = from.faces[i].offset * scale
	}
	if s.mesh != nil {
		points(s.mesh.vertices, from.mesh.vertices)
		for i := range s.tree.nodes {
			s.tree.nodes[i].box = box(from.tree.nodes[i].box)
		}
	}
	return s
}
