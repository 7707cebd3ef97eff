package raster

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Pliant is a smooth surface whose vertices move while its faces stay. As a
// prop it is drawn afresh in each frame, and the other props are not.
type Pliant struct {
	Model
	start, around []int32 // the faces at each vertex
	areas         []normal
}

// NewPliant prepares m, whose indices must be in range, and keeps no reference to it.
func NewPliant(m *geom.Mesh) *Pliant {
	p, faces := new(Pliant), shape.Triangles(m)
	p.vertices, p.faces = slices.Clone(m.Vertices), permute(faces, zOrder(m.Vertices, faces))
	p.smooth, p.shades = make([]normal, len(p.vertices)), make([]float32, len(p.vertices))
	p.start, p.around = facesAround(len(p.vertices), p.faces)
	p.areas = make([]normal, len(faces))
	p.Reshape(m.Vertices, nil)
	return p
}

func (m *Model) pliant() bool { return m.smooth != nil }

// Reshape moves the vertices, and darkens each by a shade from 0 to 1.
func (p *Pliant) Reshape(vertices []geom.Vec3, shades []float32) {
	const share = 4096
	copy(p.vertices, vertices)
	clear(p.shades[copy(p.shades, shades):])
	inShares(len(p.faces), share, func(i int) { p.areas[i] = pack(p.areaOf(p.faces[i])) })
	inShares(len(p.vertices), share, func(v int) {
		var sum geom.Vec3
		for _, f := range p.around[p.start[v]:p.start[v+1]] {
			sum = sum.Add(p.areas[f].vec())
		}
		p.smooth[v] = pack(sum.Unit())
	})
	p.enclose()
}

// areaOf returns a face's normal at twice its area.
func (m *Model) areaOf(f face) geom.Vec3 {
	first := m.vertices[f[0]]
	return m.vertices[f[1]].Sub(first).Cross(m.vertices[f[2]].Sub(first))
}
