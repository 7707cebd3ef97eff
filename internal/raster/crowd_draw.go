package raster

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// draw puts one bin's figures, and their shadows, on its canvas.
func (w *crowd) draw(bin int, v *canvas) {
	if len(w.lists[bin]) == 0 {
		return
	}
	c, flip := w.camera, geom.Vec3{X: 1, Y: -1, Z: 1}
	v.prime(c)
	v.light = finish{toSun: c.local(c.sun.back).Mul(flip), toSky: c.local(vertical).Mul(flip)}
	// A bin's figures are scattered through memory. Fetched by the handful, their
	// cache misses overlap.
	var handful [32]Figure
	var places [len(handful)]place
	for some := range slices.Chunk(w.lists[bin], len(handful)) {
		for k, i := range some {
			handful[k], places[k] = w.figures[i], w.places[i]
		}
		for k := range some {
			if places[k].posed < 0 {
				w.drawToken(&handful[k], &places[k], v)
			} else {
				w.drawPosed(&handful[k], &places[k], v)
			}
		}
	}
}

func (w *crowd) drawPosed(f *Figure, at *place, v *canvas) {
	p, s := &w.posed[at.posed], f.stance()
	v.shadow(w.camera, &s, p.limbs, at.area)
	if !f.Costume.dyed && f.Color.A != 0 {
		v.ring(w.camera, &s, linear(f.Color), at.area)
	}
	if p.area.Overlaps(v.area) {
		v.light.sun = sunlight.scale(0.9 * w.sunOn(&s, p.limbs, float64(at.pixels)))
		v.skin(p, f)
	}
}

func (w *crowd) drawToken(f *Figure, at *place, v *canvas) {
	c, s, pixels := w.camera, f.stance(), float64(at.pixels)
	body, colour := f.token(pixels), linear(f.Color)
	if pixels >= shadowedPixels {
		v.shadow(c, &s, body, at.area)
	}
	if f.Color.A == 0 {
		colour = f.Costume.colour
	}
	// A dot must be bold enough to see, but a pawn as bold would lose its head.
	least := w.leastRadius * (1 - 0.7*smoothstep(headedPixels, skinnedPixels, pixels))
	v.light.sun = sunlight.scale(0.9 * w.sunOn(&s, body, pixels))
	for _, l := range body {
		k := capsule{from: c.project(s.place(l.from)), to: c.project(s.place(l.to)), albedo: colour}
		k.fromRadius, k.toRadius = max(l.fromRadius*s.scale*c.focal*k.from.Z, least), max(l.toRadius*s.scale*c.focal*k.to.Z, least)
		v.capsule(&k, c.focal)
		colour = colour.mix(rgb{1, 0.95, 0.9}, 0.16)
	}
}

// sunOn returns the share of a figure that props and pieces leave in the sun.
func (w *crowd) sunOn(s *stance, body []limb, pixels float64) float32 {
	if len(body) == 0 {
		return 1
	}
	taps, lit := nearest(pixels/2, 1, 6), 0
next:
	for i := range taps {
		l := &body[i%len(body)]
		p := s.place(l.to.Lerp(l.from, float64(i)/float64(taps)).Add(geom.Vec3{Y: l.toRadius}))
		for _, m := range w.shadows {
			if m.hides(p) {
				continue next
			}
		}
		lit++
	}
	return float32(lit) / float32(taps)
}
