package raster

import (
	"image"
	"math"
)

// flatSamples is the area up to which a triangle is all one colour.
const flatSamples = 12

// skin draws a posed figure wherever it is nearer than what is there.
func (v *canvas) skin(p *posed, f *Figure) {
	corners := p.corners
	for i := range p.skin.garments {
		g := &p.skin.garments[i]
		albedo := g.albedo(f)
		for k := range g.Triangles {
			t := &g.Triangles[k]
			a, b, c := &corners[t[0]], &corners[t[1]], &corners[t[2]]
			// The samples whose centres are within its bounds.
			const half, step = 1 << (stepBits - 1), 1 << stepBits
			left, right := max(int(min(a.x, b.x, c.x)+half-1)>>stepBits, v.area.Min.X), min(int(max(a.x, b.x, c.x)+half)>>stepBits, v.area.Max.X)
			if left >= right {
				continue
			}
			top, bottom := max(int(min(a.y, b.y, c.y)+half-1)>>stepBits, v.area.Min.Y), min(int(max(a.y, b.y, c.y)+half)>>stepBits, v.area.Max.Y)
			if top >= bottom {
				continue
			}
			// This is positive from the front, though Y runs down.
			if doubled := edgeOf(b, c).at(a.x, a.y); doubled > 0 || doubled < 0 && !g.closed {
				v.scrap(&scrap{g, t, [3]*corner{a, b, c}, albedo, float32(doubled) / (2 * step * step)}, image.Rectangle{image.Pt(left, top), image.Pt(right, bottom)})
			}
		}
		corners = corners[len(g.Vertices):]
	}
}

// An edge is twice the area that a point makes with two corners, in square steps.
type edge struct{ perX, perY, offset int64 }

func edgeOf(from, to *corner) edge {
	perX, perY := int64(to.y-from.y), int64(from.x-to.x)
	return edge{perX, perY, -perX*int64(from.x) - perY*int64(from.y)}
}

func (e edge) at(x, y int32) int64 { return e.perX*int64(x) + e.perY*int64(y) + e.offset }

// A scrap is one triangle of a garment.
type scrap struct {
	*garment
	triangle *[3]int32
	corners  [3]*corner
	albedo   rgb
	area     float32 // in samples; negative from behind
}

// scrap draws the part of a triangle that is in a box. A figure is shallow beside
// its distance, so its textures need no correction for perspective.
func (v *canvas) scrap(s *scrap, box image.Rectangle) {
	a, b, c := s.corners[0], s.corners[1], s.corners[2]
	edges, size := [3]edge{edgeOf(b, c), edgeOf(c, a), edgeOf(a, b)}, s.area
	if size < 0 {
		edges, size = [3]edge{edgeOf(c, b), edgeOf(a, c), edgeOf(b, a)}, -size
	}
	per, level, flat := 1/(size*(2<<(2*stepBits))), s.level(size), size <= flatSamples && s.Cutoff == 0
	toB, toC := (b.nearness-a.nearness)*per, (c.nearness-a.nearness)*per
	var colour tally
	for row := box.Min.Y; row < box.Max.Y; row++ {
		x, y := int32(2*box.Min.X+1)<<(stepBits-1), int32(2*row+1)<<(stepBits-1)
		ofA, ofB, ofC := edges[0].at(x, y), edges[1].at(x, y), edges[2].at(x, y)
		start := (row-v.area.Min.Y)*tileSamples + box.Min.X - v.area.Min.X
		nearness, paint := v.nearness[start:][:box.Dx()], v.paint[start:][:box.Dx()]
		for i := range nearness {
			if ofA|ofB|ofC >= 0 {
				if near := a.nearness + toB*float32(ofB) + toC*float32(ofC); near > nearness[i] {
					if !flat {
						colour = s.shade(&v.light, [3]float32{float32(ofA) * per, float32(ofB) * per, float32(ofC) * per}, level)
					} else if colour == 0 {
						colour = s.shade(&v.light, centroid, level)
					}
					if colour != 0 {
						nearness[i], paint[i] = near, colour
					}
				}
			}
			ofA, ofB, ofC = ofA+edges[0].perX<<stepBits, ofB+edges[1].perX<<stepBits, ofC+edges[2].perX<<stepBits
		}
	}
}

// level returns that of the texture for a triangle of so many samples.
func (s *scrap) level(samples float32) int {
	if s.texture == nil {
		return 0
	}
	a, b, c := s.UVs[s.triangle[0]], s.UVs[s.triangle[1]], s.UVs[s.triangle[2]]
	return s.texture.levelFor(math.Abs(float64(((b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])) / (2 * samples))))
}

// shade returns the light from a point of the triangle, or 0 at a hole.
func (s *scrap) shade(light *finish, shares [3]float32, level int) tally {
	colour, solid := s.pattern(s.triangle, shares, level)
	if !solid {
		return 0
	}
	var x, y, z float32
	for k, c := range s.corners {
		x, y, z = x+shares[k]*c.normal[0], y+shares[k]*c.normal[1], z+shares[k]*c.normal[2]
	}
	unit := math.Copysign(1/math.Sqrt(float64(x*x+y*y+z*z)+1e-12), float64(s.area))
	return light.at(float64(x)*unit, float64(y)*unit, float64(z)*unit).mul(colour).mul(s.albedo).tally()
}
