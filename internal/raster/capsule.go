package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// A capsule is a limb in the picture: a sphere swept from one place and size to
// another. It is small enough that the rays which meet it count as parallel.
type capsule struct {
	from, to             geom.Vec3 // as camera.project gives them
	fromRadius, toRadius float64   // in samples
	// The capsule is stretched by 1 + widen along the unit vector (wideX, wideY).
	wideX, wideY, widen float64
}

// A finish is the light on a capsule, in the camera's axes with Y down.
type finish struct {
	toSun, toSky geom.Vec3
	sun, sky     rgb // as reflected by a surface that faces each
}

func (f *finish) at(x, y, z float64) tally {
	// The sun wraps a little past the terminator, and the sky is joined by a fill
	// from the eye, which rounds the form and keeps the colour clear in shade.
	sun := 0.15 + 0.85*(x*f.toSun.X+y*f.toSun.Y+z*f.toSun.Z)
	sky := 0.55 + 0.25*(x*f.toSky.X+y*f.toSky.Y+z*f.toSky.Z) + 0.35*z
	return f.sun.scale(float32(sun+math.Abs(sun)) / 2).add(f.sky.scale(float32(sky))).tally()
}

// capsule draws k wherever it is nearer than what is there.
//
// Over a sample, the sphere at t along the axis stands √Q(t) high, where Q is a
// quadratic. The surface is where that plus the axis's own height is greatest.
func (v *canvas) capsule(k *capsule, focal float64) {
	span := emptyExtent
	span.add(k.from.X, k.from.Y)
	span.add(k.to.X, k.to.Y)
	box := span.grow(max(k.fromRadius, k.toRadius) * (1 + k.widen)).samples(v.area)
	if box.Empty() {
		return
	}
	// The stretch is undone, so that what is solved for is round.
	shrink := k.widen / (1 + k.widen)
	round := func(x, y float64) (float64, float64) {
		along := shrink * (x*k.wideX + y*k.wideY)
		return x - along*k.wideX, y - along*k.wideY
	}
	perSample := k.from.Z / focal // the nearness of a sample's width of height
	axis, taper := k.to.Sub(k.from), k.toRadius-k.fromRadius
	axis.X, axis.Y = round(axis.X, axis.Y)
	// The least curve stands in for a sphere, or a limb seen end on, whose Q is linear.
	curve := max(axis.X*axis.X+axis.Y*axis.Y-taper*taper, 1e-3)
	rise := axis.Z / perSample
	perCurve, climb := 1/curve, rise/math.Sqrt(curve*(curve+rise*rise))
	stepX, stepY := round(1, 0)

	for row := box.Min.Y; row < box.Max.Y; row++ {
		x, y := round(float64(box.Min.X)-0.5-k.from.X, float64(row)+0.5-k.from.Y)
		start := (row-v.area.Min.Y)*tileSamples + box.Min.X - v.area.Min.X
		nearness, paint := v.nearness[start:][:box.Dx()], v.paint[start:][:box.Dx()]
		for i := range nearness {
			x, y = x+stepX, y+stepY
			half := x*axis.X + y*axis.Y + k.fromRadius*taper
			widest := half * perCurve
			peak := k.fromRadius*k.fromRadius - x*x - y*y + half*widest
			if peak <= 0 {
				continue
			}
			t := saturate(widest + climb*math.Sqrt(peak))
			dx, dy, radius := x-t*axis.X, y-t*axis.Y, k.fromRadius+t*taper
			square := radius*radius - dx*dx - dy*dy
			if square <= 0 {
				continue
			}
			height := math.Sqrt(square)
			if near := float32(k.from.Z + t*axis.Z + height*perSample); near > nearness[i] {
				unit := 1 / radius
				nearness[i], paint[i] = near, v.light.at(dx*unit, dy*unit, height*unit)
			}
		}
	}
}
