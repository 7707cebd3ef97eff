package raster

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
)

// standardHeight is the size, in metres, to which limbs and shadows are scaled.
const standardHeight = 1.7

// The sizes in pixels at which a figure gains a shadow, a head and a skin.
const shadowedPixels, headedPixels, skinnedPixels = 1.5, 4, 8

func (f *Figure) visible() bool {
	return f.Costume != nil && inRange(f.Position) && f.Size() > 0 && f.Size() < farthest
}

// Height returns a figure's.
func (f *Figure) Height() float64 { return f.Costume.height * f.Scale }

// Size returns a figure's height, or its length if it is a beast.
func (f *Figure) Size() float64 { return f.Costume.size * f.Scale }

// A stance is a figure in its place.
type stance struct {
	axes
	feet  geom.Vec3
	scale float64 // from the standard size
}

func (f *Figure) stance() stance {
	return stance{turnedBy(f.Orientation), f.Position, f.Size() / standardHeight}
}

func (s *stance) place(p geom.Vec3) geom.Vec3 { return s.feet.Add(s.world(p).Scale(s.scale)) }

// A limb is any part of a body at the standard size: the hull of two spheres.
type limb struct {
	from, to             geom.Vec3
	fromRadius, toRadius float64
}

// What is drawn of a figure that is too small for a skin. A person's second limb is the head.
var (
	pillar = []limb{{geom.Vec3{Y: 0.2}, geom.Vec3{Y: 1.5}, 0.2, 0.2}}
	pawn   = []limb{{geom.Vec3{Y: 0.12}, geom.Vec3{Y: 1.2}, 0.13, 0.22}, {geom.Vec3{Y: 1.56}, geom.Vec3{Y: 1.56}, 0.15, 0.15}}
	beast  = []limb{{geom.Vec3{Y: 0.35, Z: -0.5}, geom.Vec3{Y: 0.45, Z: 0.5}, 0.25, 0.25}}
)

// token returns those limbs.
func (f *Figure) token(pixels float64) []limb {
	switch {
	case f.Costume.height < 0.7*f.Costume.size:
		return beast
	case pixels < headedPixels:
		return pillar
	}
	return pawn
}

// Afar returns the one colour that a figure has from a distance.
func (f *Figure) Afar() color.RGBA {
	if f.Color.A != 0 {
		return f.Color
	}
	return f.Costume.colour.sRGB()
}
