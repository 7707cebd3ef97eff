package raster

import (
	"image/color"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Costume is a character prepared for drawing. It may be shared.
type Costume struct {
	figure *figure.Figure
	rest   []figure.Transform // placed
	// Its size is its height, or its length if it is a beast.
	height, size, girth float64
	outfits             []outfit // from the coarsest
	limbs               []boneLimb
	colour              rgb  // of the whole, from afar
	dyed                bool // it has a top
}

// An outfit is a level of detail, which is made when it is first drawn.
type outfit struct {
	pixels float64 // the largest size that it serves, unless it is the last
	make   func() *Skin
}

// Skin is one level of a costume's detail.
type Skin struct {
	garments []garment
	vertices int
}

// Len returns how many vertices it has.
func (s *Skin) Len() int { return s.vertices }

// A garment is a part, ready to be shaded.
type garment struct {
	*figure.Part
	tints   []rgb    // by vertex, or nil
	texture *texture // or nil
	closed  bool     // so that no triangle is seen from behind
}

// coarsePixels is the largest size at which a figure's own coarse parts are drawn.
const coarsePixels = 22

// NewCostume prepares a figure, and keeps it.
func NewCostume(f *figure.Figure) *Costume {
	c := &Costume{figure: f, rest: f.Posed(nil, 0), height: f.Height}
	box := f.Bounds(c.rest)
	c.size = max(f.Height, 0.8*box.Size().Z)
	c.girth = max(f.Height/5, box.Size().Flat().Len()/4)
	textures := map[*figure.Texture]*texture{}
	whole := newSkin(f.Parts, textures)
	if f.Coarse != nil {
		coarse := newSkin(f.Coarse, textures)
		c.outfits = []outfit{{coarsePixels, func() *Skin { return coarse }}}
	}
	for cells := 12.0; f.Coarse == nil && 2*cells*cells < float64(whole.vertices); cells *= 2 {
		cell := c.size / cells
		c.outfits = append(c.outfits, outfit{1.2 * cells, sync.OnceValue(func() *Skin { return whole.merged(c, cell) })})
	}
	c.outfits = append(c.outfits, outfit{make: func() *Skin { return whole }})
	c.limbs, c.colour = c.fitLimbs(), whole.meanColour()
	c.dyed = slices.ContainsFunc(f.Parts, func(p figure.Part) bool { return p.Dye == figure.Top })
	return c
}

// Dyed reports whether a figure's colour shows on the costume itself.
func (c *Costume) Dyed() bool { return c.dyed }

// Skin returns what is drawn at a size in pixels, or nil if a token will do.
func (c *Costume) Skin(pixels float64) *Skin {
	if pixels < skinnedPixels {
		return nil
	}
	i := 0
	for i < len(c.outfits)-1 && pixels > c.outfits[i].pixels {
		i++
	}
	return c.outfits[i].make()
}

// restPalette returns the maps that take the parts to where they rest.
func (c *Costume) restPalette() []figure.Matrix {
	palette := make([]figure.Matrix, len(c.rest))
	c.figure.Palette(c.rest, palette)
	return palette
}

func atRest(p *figure.Part, palette []figure.Matrix) []geom.Vec3 {
	vertices := make([]geom.Vec3, len(p.Vertices))
	p.Skin(palette, vertices, nil)
	return vertices
}

func newSkin(parts []figure.Part, textures map[*figure.Texture]*texture) *Skin {
	s := new(Skin)
	for i := range parts {
		g := garment{Part: &parts[i], closed: closed(parts[i].Triangles)}
		for _, tint := range g.Tints {
			g.tints = append(g.tints, linear(tint))
		}
		if _, known := textures[g.Texture]; !known && g.Texture != nil {
			textures[g.Texture] = newTexture(g.Texture)
		}
		g.texture = textures[g.Texture]
		s.garments, s.vertices = append(s.garments, g), s.vertices+len(g.Vertices)
	}
	return s
}

// closed reports whether each side of each triangle meets one that runs the other way.
func closed(triangles [][3]int32) bool {
	var forth, back []int64
	for _, t := range triangles {
		for k, from := range t {
			a, b := int64(from), int64(t[(k+1)%3])
			forth, back = append(forth, a<<32|b), append(back, b<<32|a)
		}
	}
	slices.Sort(forth)
	slices.Sort(back)
	return slices.Equal(forth, back)
}

// albedo returns the colour of a garment on a figure, before tints and texture.
func (g *garment) albedo(f *Figure) rgb {
	if g.Dye == figure.Top && f.Color == (color.RGBA{}) {
		return linear(g.Color)
	}
	return linear(g.Shade(f.ID, f.Color))
}

// pattern returns the tint and texture at a point of a triangle, and whether there is no hole there.
func (g *garment) pattern(t *[3]int32, shares [3]float32, level int) (colour rgb, solid bool) {
	colour = white
	if g.tints != nil {
		colour = g.tints[t[0]].scale(shares[0]).add(g.tints[t[1]].scale(shares[1])).add(g.tints[t[2]].scale(shares[2]))
	}
	if g.texture == nil {
		return colour, true
	}
	var u, v float32
	for k, corner := range t {
		u, v = u+shares[k]*g.UVs[corner][0], v+shares[k]*g.UVs[corner][1]
	}
	texel, alpha := g.texture.at(u, v, level)
	return colour.mul(texel), alpha >= g.Cutoff
}

var centroid = [3]float32{1. / 3, 1. / 3, 1. / 3}

func (s *Skin) meanColour() rgb {
	var sum rgb
	var count float32
	for i := range s.garments {
		g := &s.garments[i]
		for k := range g.Triangles {
			colour, _ := g.pattern(&g.Triangles[k], centroid, 0)
			sum, count = sum.add(colour.mul(linear(g.Color))), count+1
		}
	}
	return sum.scale(1 / max(count, 1))
}
