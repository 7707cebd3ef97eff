package raster

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/internal/figure"
)

// Skin is one level of a costume's detail.
type Skin = skin

// Skin returns the one for a size in pixels, or nil if a token will do.
func (c *Costume) Skin(pixels float64) *Skin { return c.skinFor(pixels) }

// Size returns a figure's height, or its length if it is a beast.
func (f *Figure) Size() float64 { return f.size() }

// Height returns a figure's.
func (f *Figure) Height() float64 { return f.height() }

// Afar returns the one colour that a figure has from a distance.
func (f *Figure) Afar() color.RGBA {
	if f.Color.A != 0 {
		return f.Color
	}
	return f.Costume.colour.sRGB()
}

// Len returns how many vertices it has.
func (s *Skin) Len() int { return s.vertices }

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
