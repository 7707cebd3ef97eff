package raster

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/figure"
)

// Mesh is a model or a skin as a graphics card takes it.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Runs     []Run
	Riggings []Rigging // by vertex, of a skin
}

// Vertex is 28 bytes, with no padding.
type Vertex struct {
	At     [3]float32
	Normal [3]int16
	Member uint16 // which of several models that share a mesh it is of
	// Its colour is the product of Color and that which its instance has for Dye.
	Color  color.RGBA
	Dye    figure.Dye
	Shade  uint8 // how far it is darkened
	Glossy uint8
	_      uint8
}

// Rigging is 24 bytes, with no padding.
type Rigging struct {
	Bones, Weights [4]uint16
	UV             [2]float32
}

// Run is some of a mesh's indices that are drawn alike.
type Run struct {
	First, Count int
	Lines        bool
	Texture      *figure.Texture
	Cutoff       float32
}

func newVertex(at, normal geom.Vec3) Vertex {
	unit := func(x float64) int16 { return int16(geom.Clamp(x, -1, 1) * math.MaxInt16) }
	return Vertex{
		At:     [3]float32{float32(at.X), float32(at.Y), float32(at.Z)},
		Normal: [3]int16{unit(normal.X), unit(normal.Y), unit(normal.Z)},
		Color:  color.RGBA{255, 255, 255, 255}, Dye: figure.Top,
	}
}

// index adds a face, to the last run if that is like the one given.
func (m *Mesh) index(like Run, corners ...uint32) {
	if n := len(m.Runs); n == 0 || m.Runs[n-1].Lines != like.Lines || m.Runs[n-1].Texture != like.Texture || m.Runs[n-1].Cutoff != like.Cutoff {
		like.First = len(m.Indices)
		m.Runs = append(m.Runs, like)
	}
	m.Indices = append(m.Indices, corners...)
	m.Runs[len(m.Runs)-1].Count += len(corners)
}

// Add adds a model, with a point of it as the origin. A pliant model's vertices keep their order.
func (m *Mesh) Add(model *Model, origin geom.Vec3, member uint16) {
	first := uint32(len(m.Vertices))
	if model.Pliant() {
		m.Vertices = model.AppendPliant(m.Vertices, origin)
		for i := range m.Vertices[first:] {
			m.Vertices[int(first)+i].Member = member
		}
		for _, f := range model.faces {
			m.index(Run{}, first+uint32(f[0]), first+uint32(f[1]), first+uint32(f[2]))
		}
		return
	}
	numbers := map[Vertex]uint32{}
	corners := func(i int) (all [3]uint32) {
		for k, at := range model.faces[i] {
			v := model.vertex(at, model.normals[i][k], origin)
			if v.Member = member; model.paints != nil {
				v.paint(model.paints[model.paintOf[i]])
			}
			number, known := numbers[v]
			if !known {
				number, m.Vertices = uint32(len(m.Vertices)), append(m.Vertices, v)
				numbers[v] = number
			}
			all[k] = number
		}
		return all
	}
	for _, lines := range [...]bool{false, true} {
		for i, f := range model.faces {
			if isLine(f) != lines {
				continue
			}
			if all := corners(i); lines {
				m.index(Run{Lines: true}, all[:2]...)
			} else {
				m.index(Run{}, all[:]...)
			}
		}
	}
}

func (v *Vertex) paint(p paint) {
	if !p.inherited {
		v.Color, v.Dye = p.colour.sRGB(), figure.Fixed
	}
	if p.glossy {
		v.Glossy = math.MaxUint8
	}
}

func (m *Model) vertex(i int32, n f32.Vec, origin geom.Vec3) Vertex {
	v := newVertex(m.vertices[i].Sub(origin), n.Wide())
	if int(i) < len(m.shades) {
		v.Shade = uint8(math.MaxUint8 * saturate(float64(m.shades[i])))
	}
	if m.dyes != nil {
		v.Color, v.Dye = m.dyes[i].sRGB(), figure.Fixed
	}
	return v
}

// AppendPliant appends a pliant model's vertices as they are now. Another model has none that change.
func (m *Model) AppendPliant(to []Vertex, origin geom.Vec3) []Vertex {
	for i, n := range m.smooth {
		to = append(to, m.vertex(int32(i), n, origin))
	}
	return to
}

// AddSkin adds a skin, as it is bound.
func (m *Mesh) AddSkin(s *Skin) {
	for _, g := range s.garments {
		first, colour, run := uint32(len(m.Vertices)), white, Run{Texture: g.Texture, Cutoff: g.Cutoff}
		if g.Dye == figure.Fixed {
			colour = linear(g.Color)
		}
		for i, at := range g.Vertices {
			v, rigging, tint := newVertex(at, g.Normals[i].Unit()), Rigging{Bones: g.Influences[i].Bones}, white
			if g.tints != nil {
				tint = g.tints[i]
			}
			v.Color, v.Dye = colour.mul(tint).sRGB(), g.Dye
			for k, weight := range g.Influences[i].Weights {
				rigging.Weights[k] = uint16(math.MaxUint16 * saturate(float64(weight)))
			}
			if g.Texture != nil {
				rigging.UV = g.UVs[i]
			}
			m.Vertices, m.Riggings = append(m.Vertices, v), append(m.Riggings, rigging)
		}
		for _, t := range g.Triangles {
			m.index(run, first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2]))
		}
	}
}
