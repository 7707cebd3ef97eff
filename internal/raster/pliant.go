package raster

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/shape"
)

// Pliant is a smooth surface whose vertices move while its faces stay. As a
// prop it is drawn afresh in each frame, and the other props are not.
type Pliant struct {
	Model
	// Relief lights the surface as if a shade of 1 were so many metres deeper than it is.
	Relief float64

	around bucket.Lists[int32] // the faces at each vertex
	areas  []f32.Vec
}

// NewPliant prepares m, whose indices must be in range, and keeps no reference to it.
func NewPliant(m *geom.Mesh) *Pliant {
	p, faces := new(Pliant), shape.Triangles(m)
	p.vertices, p.faces = slices.Clone(m.Vertices), permute(faces, zOrder(m.Vertices, faces))
	p.smooth, p.shades = make([]f32.Vec, len(p.vertices)), make([]float32, len(p.vertices))
	p.around = facesAround(len(p.vertices), p.faces)
	p.areas = make([]f32.Vec, len(faces))
	p.Reshape(m.Vertices, nil)
	return p
}

// Pliant reports whether a model belongs to a Pliant, and so may change.
func (m *Model) Pliant() bool { return m.smooth != nil }

// Reshape moves the vertices, and darkens each by a shade from 0 to 1.
func (p *Pliant) Reshape(vertices []geom.Vec3, shades []float32) {
	const share = 4096
	copy(p.vertices, vertices)
	clear(p.shades[copy(p.shades, shades):])
	inShares(len(p.faces), share, func(i int) { p.areas[i] = f32.Narrow(p.facing(p.faces[i])) })
	inShares(len(p.vertices), share, func(v int) {
		var sum geom.Vec3
		for _, f := range p.around.Of(v) {
			sum = sum.Add(p.areas[f].Wide())
		}
		p.smooth[v] = f32.Narrow(sum.Unit())
	})
	p.enclose()
}

// Dye gives each vertex a colour.
func (p *Pliant) Dye(colours []color.RGBA) {
	p.dyes = reuse.Resized(p.dyes, len(p.vertices))
	for v, c := range colours {
		p.dyes[v] = linear(c)
	}
}

// facing returns a face's normal at about twice its area, tilted by its relief.
func (p *Pliant) facing(f face) geom.Vec3 {
	first := p.vertices[f[0]]
	u, v := p.vertices[f[1]].Sub(first), p.vertices[f[2]].Sub(first)
	area := u.Cross(v)
	alongU, alongV := float64(p.shades[f[1]]-p.shades[f[0]]), float64(p.shades[f[2]]-p.shades[f[0]])
	if alongU == 0 && alongV == 0 {
		return area
	}
	gradient := area.Unit().Cross(u.Scale(alongV).Sub(v.Scale(alongU)))
	return area.Add(gradient.Scale(p.Relief))
}
