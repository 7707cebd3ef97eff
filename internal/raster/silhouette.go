package raster

import (
	"image"
	"iter"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// deepestShadow is how far below its feet a figure's shadow can fall, as a share
// of its height. It bounds the work, and keeps shadows off the storey below.
const deepestShadow = 0.3

// contactRadius is of the patch round a standard figure's feet that it hides the sky from.
const contactRadius = 0.55

const ringRadius = 0.8 * contactRadius

// A silhouette is a limb in the sun's axes, from the figure's feet, at the standard size.
type silhouette struct {
	bounds     extent // of its shadow
	from, axis geom.Vec3
	perSquare  float64 // one over the square of the axis's length across the light
	radius     float64
}

// shadow darkens the spots within an area that a body hides the sun or sky from.
// The sun's share comes from the distance between each limb and the ray to it.
func (v *canvas) shadow(c *camera, s *stance, body []limb, area image.Rectangle) {
	// No edge is sharper than a pixel, so none is jagged.
	sharpest := 0.6 * c.pixelWidth(c.back.Dot(c.eye.Sub(s.feet))) / s.scale
	span, silhouettes := emptyExtent, v.silhouettes[:0]
	for i := range body {
		l := &body[i]
		from, to := c.sun.local(s.world(l.from)), c.sun.local(s.world(l.to))
		axis, radius := to.Sub(from), (l.fromRadius+l.toRadius)/2
		// Its shadow is no more blurred than at the deepest that it can fall.
		reach := radius + sharpest + sunRadius*(max(from.Z, to.Z, 0)+standardHeight/2)
		own := emptyExtent
		own.add(from.X, from.Y)
		own.add(to.X, to.Y)
		own = own.grow(reach)
		silhouettes = append(silhouettes, silhouette{own, from, axis, 1 / (axis.X*axis.X + axis.Y*axis.Y + 1e-9), radius})
		span.add(own.left, own.top)
		span.add(own.right, own.bottom)
	}

	feet, up, unit := c.sun.local(s.feet.Sub(c.eye)), c.sun.local(vertical), 1/s.scale
	for spots := range v.rows(area) {
		for i := range spots {
			spot := &spots[i]
			p := spot.at.Sub(feet).Scale(unit)
			if apart := p.Dot(p) / (contactRadius * contactRadius); apart < 1 {
				spot.sky *= float32(1 - 0.75*(1-apart)*(1-apart))
			}
			if span.holds(p.X, p.Y) {
				const deepest = deepestShadow * standardHeight
				if strength := smoothstep(-deepest, -deepest/2, p.Dot(up)); strength > 0 {
					spot.sun *= float32(1 - strength*eclipse(silhouettes, p, sharpest))
				}
			}
		}
	}
}

// rows yields the spots in an area.
func (v *canvas) rows(area image.Rectangle) iter.Seq[[]spot] {
	return func(yield func([]spot) bool) {
		area := area.Intersect(v.area).Sub(v.area.Min)
		for row := area.Min.Y / subsamples; row*subsamples < area.Max.Y; row++ {
			if !yield(v.spots[row*tilePixels:][area.Min.X/subsamples : (area.Max.X+subsamples-1)/subsamples]) {
				return
			}
		}
	}
}

// ring stains the ground round a figure's feet.
func (v *canvas) ring(c *camera, s *stance, colour rgb, area image.Rectangle) {
	const halfWidth = 0.04
	blur, feet := c.pixelWidth(c.back.Dot(c.eye.Sub(s.feet)))/s.scale, c.sun.local(s.feet.Sub(c.eye))
	for spots := range v.rows(area) {
		for i := range spots {
			off := math.Abs(spots[i].at.Sub(feet).Len()/s.scale - ringRadius)
			spots[i].stain = spots[i].stain.mix(colour, float32(smoothstep(halfWidth+blur, halfWidth, off)))
		}
	}
}

// eclipse returns the share of the sun that some limbs hide from p.
func eclipse(silhouettes []silhouette, p geom.Vec3, sharpest float64) float64 {
	left := 1.0
	for i := range silhouettes {
		s := &silhouettes[i]
		if !s.bounds.holds(p.X, p.Y) {
			continue
		}
		x, y := p.X-s.from.X, p.Y-s.from.Y
		t := saturate((x*s.axis.X + y*s.axis.Y) * s.perSquare)
		x, y = x-t*s.axis.X, y-t*s.axis.Y
		sunward := s.from.Z + t*s.axis.Z - p.Z
		blur := sharpest + sunRadius*math.Abs(sunward)
		if square, outer := x*x+y*y, s.radius+blur; square < outer*outer && sunward > -s.radius {
			// A limb thinner than the blur never hides all of the sun.
			left *= 1 - smoothstep(outer, math.Abs(s.radius-blur), math.Sqrt(square))*saturate(s.radius/blur)
		}
	}
	return 1 - left
}
