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
	albedo               rgb
}

// A finish is the light on a figure, in the camera's axes with Y down.
type finish struct {
	toSun, toSky geom.Vec3
	sun          rgb // what reaches it
}

// figureSkylight is whiter than the sky, so that a state's hue holds in shade.
var figureSkylight = rgb{0.62, 0.64, 0.70}

// at returns the light from white that has a normal.
func (f *finish) at(x, y, z float64) rgb {
	// The sun wraps a little past the terminator, and the sky is joined by a fill
	// from the eye, which rounds the form and keeps the colour clear in shade.
	sun := 0.15 + 0.85*(x*f.toSun.X+y*f.toSun.Y+z*f.toSun.Z)
	sky := 0.55 + 0.25*(x*f.toSky.X+y*f.toSky.Y+z*f.toSky.Z) + 0.35*z
	return f.sun.scale(float32(sun+math.Abs(sun)) / 2).add(figureSkylight.scale(float32(sky)))
}

// capsule draws k wherever it is nearer than what is there.
//
// Over a sample, the sphere at t along the axis stands √Q(t) high, where Q is a
// quadratic. The surface is where that plus the axis's own height is greatest.
func (v *canvas) capsule(k *capsule, focal float64) {
	span := emptyExtent
	span.add(k.from.X, k.from.Y)
	span.add(k.to.X, k.to.Y)
	box := span.grow(max(k.fromRadius, k.toRadius)).samples(v.area)
	if box.Empty() {
		return
	}
	perSample := k.from.Z / focal // the nearness of a sample's width of height
	axis, taper := k.to.Sub(k.from), k.toRadius-k.fromRadius
	// The least curve stands in for a sphere, or a limb seen end on, whose Q is linear.
	curve := max(axis.X*axis.X+axis.Y*axis.Y-taper*taper, 1e-3)
	rise := axis.Z / perSample
	perCurve, climb := 1/curve, rise/math.Sqrt(curve*(curve+rise*rise))

	for row := box.Min.Y; row < box.Max.Y; row++ {
		x, y := float64(box.Min.X)-0.5-k.from.X, float64(row)+0.5-k.from.Y
		start := (row-v.area.Min.Y)*tileSamples + box.Min.X - v.area.Min.X
		nearness, paint := v.nearness[start:][:box.Dx()], v.paint[start:][:box.Dx()]
		for i := range nearness {
			x++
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
				nearness[i], paint[i] = near, v.light.at(dx*unit, dy*unit, height*unit).mul(k.albedo).tally()
			}
		}
	}
}
