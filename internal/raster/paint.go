package raster

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Part is some faces of one colour.
type Part struct {
	Mesh *geom.Mesh
	// Color, if it is clear, is that of the prop or piece.
	Color color.RGBA
	// Glossy makes it shine like a toy, and keep its colour in shade.
	Glossy bool
	// Shades, if any, darken each vertex by 0 to 1.
	Shades []float32
}

type paint struct {
	colour            rgb
	inherited, glossy bool
}

// NewPainted prepares at most 256 parts, whose indices must be in range, and
// keeps no reference to them. Nothing is welded, but parts in a row that share
// one slice of vertices are shaded as one surface.
func NewPainted(parts ...Part) *Model {
	m := new(Model)
	var shared *geom.Vec3
	var offset int32
	for i, part := range parts[:min(len(parts), math.MaxUint8+1)] {
		m.paints = append(m.paints, paint{linear(part.Color), part.Color.A == 0, part.Glossy})
		if vertices := part.Mesh.Vertices; len(vertices) > 0 && &vertices[0] != shared {
			shared, offset = &vertices[0], int32(len(m.vertices))
			m.vertices = append(m.vertices, vertices...)
			if part.Shades != nil {
				m.shades = append(m.shades, make([]float32, len(m.vertices)-len(m.shades))...)
				copy(m.shades[offset:], part.Shades)
			}
		}
		for _, f := range shape.Triangles(part.Mesh) {
			m.faces, m.paintOf = append(m.faces, face{f[0] + offset, f[1] + offset, f[2] + offset}), append(m.paintOf, uint8(i))
		}
	}
	order := zOrder(m.vertices, m.faces)
	m.faces, m.paintOf = permute(m.faces, order), permute(m.paintOf, order)
	m.normals = cornerNormals(m.vertices, m.faces)
	m.enclose()
	return m
}

// NewSolid is NewPainted for parts that make closed surfaces facing outward. It
// is quicker to draw, since the faces that look away can be skipped.
func NewSolid(parts ...Part) *Model {
	m := NewPainted(parts...)
	m.solid = true
	return m
}

func (in *instance) paintAt(face int32) paint {
	p := paint{inherited: true}
	if in.paints != nil {
		p = in.paints[in.paintOf[face]]
	}
	if p.inherited {
		p.colour = in.albedo
	}
	return p
}

// lamplight comes from the camera, and only what is glossy takes it. Under the
// blue sky alone, yellow would turn to olive.
var lamplight = rgb{0.34, 0.28, 0.17}

// polish adds the lamp, and the sun's highlight, to the light from a glossy surface.
func polish(c *camera, n geom.Vec3, albedo, sun, sky rgb) (rgb, rgb) {
	glint := float32(saturate(n.Dot(c.back.Add(c.sun.back).Unit())))
	for range 6 {
		glint *= glint
		if glint < 1e-3 {
			glint = 0 // before it is denormal, and slow
		}
	}
	lamp := albedo.mul(lamplight).scale(float32(saturate(n.Dot(c.back))))
	return sun.scale(0.75).add(rgb{1, 1, 1}.scale(0.55 * glint)), sky.scale(0.9).add(lamp)
}
