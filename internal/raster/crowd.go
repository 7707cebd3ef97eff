package raster

import (
	"image"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// A crowd is the figures of one frame, sorted into tiles.
type crowd struct {
	bins
	figures []Figure
	areas   []image.Rectangle // that each figure and its shadow may touch
	time    float64
	camera  *camera
	shadows []*shadowMap
	// leastRadius, in samples, keeps a distant figure from vanishing.
	leastRadius float64
}

// A stance is a figure in its place.
type stance struct {
	axes
	feet  geom.Vec3
	scale float64 // of the standard body
}

func (s *stance) place(p geom.Vec3) geom.Vec3 { return s.feet.Add(s.world(p).Scale(s.scale)) }

func (w *crowd) sort(s *Scene, c *camera, shadows []*shadowMap) {
	w.figures, w.time, w.camera, w.shadows = s.Figures, s.Time, c, shadows
	// Dots are bold while they are few, and finer when they would hide each other.
	spacing := math.Sqrt(float64(c.size.X*c.size.Y) / float64(len(w.figures)+1))
	w.leastRadius = geom.Clamp(0.12*spacing, 0.45*subsamples, 1.1*subsamples)

	w.areas = resize(w.areas, len(w.figures))
	inShares(len(w.figures), 4096, func(i int) { w.areas[i] = w.reach(&w.figures[i]) })
	w.reset(c.size)
	for i, area := range w.areas {
		if !area.Empty() {
			w.add(i, area)
		}
	}
}

// reach returns the samples that a figure and its shadow may touch.
func (w *crowd) reach(f *Figure) image.Rectangle {
	c, height := w.camera, f.height()
	feet := c.project(f.Position)
	if !f.visible() || !(feet.Z > 0 && feet.Z*height < 0.6) { // or it is at the eye
		return image.Rectangle{}
	}
	crown := f.Position.Add(turnedBy(f.Orientation).up.Scale(height))
	fall := (crown.Y - f.Position.Y + deepestShadow*height) / c.sun.back.Y
	head, tip := c.project(crown), c.project(crown.Sub(c.sun.back.Scale(fall)))
	span := emptyExtent
	span.add(feet.X, feet.Y)
	span.add(head.X, head.Y)
	span.add(tip.X, tip.Y)
	return span.grow(0.4*height*feet.Z*c.focal + w.leastRadius + subsamples).samples(image.Rectangle{Max: c.size})
}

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
	for some := range slices.Chunk(w.lists[bin], len(handful)) {
		for k, i := range some {
			handful[k] = w.figures[i]
		}
		for k, i := range some {
			w.drawFigure(&handful[k], &w.areas[i], v)
		}
	}
}

func (w *crowd) drawFigure(f *Figure, area *image.Rectangle, v *canvas) {
	c, height := w.camera, f.height()
	pixels := height / c.pixelWidth(c.back.Dot(c.eye.Sub(f.Position)))
	s := stance{turnedBy(f.Orientation), f.Position, height / standardHeight}
	body := f.body(v.limbs[:0], w.time, pixels)
	if pixels >= shadowedPixels {
		v.shadow(c, &s, body, *area)
	}
	// A dot must be bold enough to see, but limbs as bold would merge.
	least := w.leastRadius * (1 - 0.7*smoothstep(headedPixels, limbedPixels, pixels))
	sun, colour := sunlight.scale(0.9*w.sunOn(&s, pixels)), linear(f.Color)
	for i := range body {
		albedo := body[i].cloth.dye(colour)
		v.light.sun, v.light.sky = albedo.mul(sun), albedo.mul(figureSkylight)
		k := w.project(&body[i], &s, least)
		v.capsule(&k, c.focal)
	}
}

// figureSkylight is whiter than the sky, so that a state's hue holds in shade.
var figureSkylight = rgb{0.62, 0.64, 0.70}

// sunOn returns the share of a figure that props and pieces leave in the sun.
func (w *crowd) sunOn(s *stance, pixels float64) float32 {
	taps, lit := nearest(pixels/2, 1, 6), 0
next:
	for i := range taps {
		p := s.place(geom.Vec3{Y: standardHeight * (1 - 0.7*float64(i)/float64(taps))})
		for _, m := range w.shadows {
			if m.hides(p) {
				continue next
			}
		}
		lit++
	}
	return float32(lit) / float32(taps)
}

// project returns a limb as the camera sees it, no thinner than a least radius.
func (w *crowd) project(l *limb, s *stance, least float64) capsule {
	c := w.camera
	k := capsule{from: c.project(s.place(l.from)), to: c.project(s.place(l.to))}
	k.fromRadius = max(l.fromRadius*s.scale*c.focal*k.from.Z, least)
	k.toRadius = max(l.toRadius*s.scale*c.focal*k.to.Z, least)
	if l.cloth == coat {
		x, y := c.right.Dot(s.right), -c.up.Dot(s.right)
		if seen := math.Sqrt(x*x + y*y); seen > 0 {
			k.wideX, k.wideY = x/seen, y/seen
			k.widen = math.Sqrt(1+(coatBreadth*coatBreadth-1)*seen*seen) - 1
		}
	}
	return k
}
