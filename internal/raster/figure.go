package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// A figure of the standard radius has about the standard height. Bodies are
// modelled at that size, in metres, with the feet at the origin, facing +Z.
const standardRadius, standardHeight = 0.2, 1.7

// The heights in pixels at which a figure gains a shadow, a head, limbs and joints.
const shadowedPixels, headedPixels, limbedPixels, jointedPixels = 1.5, 4, 8, 28

func (f *Figure) visible() bool { return inRange(f.Position) }

// trait returns the n-th of four numbers in [0, 1) that are the figure's own.
func (f *Figure) trait(n int) float64 {
	const golden = 0x9e3779b97f4a7c15 // 2⁶⁴/φ
	h := (f.ID + 1) * golden
	h = (h ^ h>>32) * golden
	return float64(uint16(h>>(48-16*n))) / (1 << 16)
}

func (f *Figure) height() float64 {
	radius := f.Radius
	if !(radius > 0 && radius < farthest) {
		radius = standardRadius
	}
	return radius / standardRadius * standardHeight * (0.95 + 0.1*f.trait(0))
}

// A limb is any part of a body: the hull of two spheres.
type limb struct {
	from, to             geom.Vec3
	fromRadius, toRadius float64
	cloth                cloth
}

// cloth is how a limb wears the figure's colour.
type cloth uint8

const (
	sleeve   cloth = iota // as it is
	coat                  // the same, on a limb that is broader than it is deep
	trousers              // darker
	skin                  // paler
)

// coatBreadth is the ratio of a trunk's width to its depth.
const coatBreadth = 1.45

func (c cloth) dye(colour rgb) rgb {
	switch c {
	case trousers:
		return colour.scale(0.7)
	case skin:
		return colour.mix(rgb{1, 0.95, 0.9}, 0.16)
	}
	return colour
}

// A gait is a moment in a figure's stride.
type gait struct {
	// swing is the left thigh's angle forward, and lift how fast that grows.
	swing, lift float64
	running     float64 // from 0 to 1
}

func (f *Figure) gait(time float64) gait {
	if !geom.Finite(time) {
		time = 0
	}
	pace := math.Abs(f.Speed) * standardHeight / f.height()
	g := gait{running: smoothstep(2, 2.8, pace)}
	// The rates are fixed: were they to follow the speed, each change in that
	// would be multiplied by the time and make the legs flicker.
	const walkRate, runRate = 0.92, 1.45 // strides a second
	phase := 2 * math.Pi * (time*(0.92+0.16*f.trait(1)) + 10*f.trait(2))
	walkSin, walkCos := math.Sincos(walkRate * phase)
	runSin, runCos := math.Sincos(runRate * phase)
	reach := 0.42*saturate(pace/1.3) + 0.25*g.running
	g.swing, g.lift = reach*geom.Lerp(walkSin, runSin, g.running), reach*geom.Lerp(walkCos, runCos, g.running)
	return g
}

// hang returns the end of a bone that swings forward from straight down by an angle.
func hang(from geom.Vec3, length, angle float64) geom.Vec3 {
	// Three terms of each series are enough for the angles that limbs reach.
	square := angle * angle
	sin, cos := angle*(1-square/6*(1-square/20)), 1-square/2*(1-square/12)
	return geom.Vec3{X: from.X, Y: from.Y - length*cos, Z: from.Z + length*sin}
}

// body appends the limbs of a figure that is the given number of pixels tall.
func (f *Figure) body(limbs []limb, time, pixels float64) []limb {
	at := func(y, z float64) geom.Vec3 { return geom.Vec3{Y: y, Z: z} }
	if pixels < headedPixels {
		return append(limbs, limb{at(0.2, 0), at(1.5, 0), 0.2, 0.2, sleeve})
	}
	if pixels < limbedPixels {
		return append(limbs, limb{at(0.12, 0), at(1.2, 0), 0.13, 0.22, sleeve}, limb{at(1.56, 0), at(1.56, 0), 0.15, 0.15, skin})
	}
	g := f.gait(time)
	// The hips sink as the legs part, which keeps the feet on the ground.
	sink, lean := 0.3*g.swing*g.swing*(1-0.6*g.running), 0.02+0.2*g.running
	spine := func(y float64) geom.Vec3 { return at(y-sink, (y-0.9)*lean) }
	jointed := pixels >= jointedPixels
	if jointed {
		limbs = append(limbs,
			limb{spine(1.595), spine(1.555).Add(at(0, 0.018)), 0.105, 0.088, skin},
			limb{spine(1.5), spine(1.4), 0.043, 0.05, skin},
			limb{spine(1.305), spine(0.95), 0.122, 0.104, coat})
	} else {
		limbs = append(limbs,
			limb{spine(1.57), spine(1.57), 0.135, 0.135, skin},
			limb{spine(1.27), spine(0.93), 0.155, 0.135, coat})
	}
	for _, side := range [...]float64{1, -1} {
		swing, lift := side*g.swing, max(side*g.lift, 0)
		hip, shoulder := spine(0.88), spine(1.335)
		hip.X, shoulder.X = side*0.07, side*0.168
		knee := hang(hip, 0.42, swing+0.3*lift)
		shin := swing - (1.5+0.6*g.running)*lift - 0.3*g.running
		ankle := hang(knee, 0.405, shin)
		elbow := hang(shoulder, 0.27, -0.85*swing-0.1*g.running)
		elbow.X += side * 0.045
		wrist := hang(elbow, 0.25, -swing*(1-0.6*g.running)+0.25+1.15*g.running)
		if !jointed {
			limbs = append(limbs, limb{hip, ankle, 0.11, 0.08, trousers}, limb{shoulder, wrist, 0.075, 0.06, sleeve})
			continue
		}
		limbs = append(limbs,
			limb{hip, knee, 0.078, 0.06, trousers},
			limb{knee, ankle, 0.06, 0.043, trousers},
			limb{ankle.Add(at(-0.008, 0)), hang(ankle, 0.13, 1.42+0.6*min(shin, 0)), 0.046, 0.036, trousers},
			limb{spine(1.375), shoulder, 0.066, 0.058, sleeve},
			limb{shoulder, elbow, 0.058, 0.044, sleeve},
			limb{elbow, wrist, 0.044, 0.034, sleeve},
			limb{wrist, elbow.Lerp(wrist, 1.2), 0.035, 0.037, skin})
	}
	return limbs
}

// mostLimbs is how many the fullest body has.
const mostLimbs = 17
