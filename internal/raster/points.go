package raster

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
)

// Points returns a model's vertices, which are not to be changed. A painted model's are in the order of its parts'.
func (m *Model) Points() []geom.Vec3 { return m.vertices }

// Pliant reports whether a model belongs to a Pliant, and so may change.
func (m *Model) Pliant() bool { return m.pliant() }

// Shaded reports whether any vertex of a model may be darkened.
func (m *Model) Shaded() bool { return m.shades != nil }

// Linear returns the shares of red, green and blue light that an sRGB colour reflects.
func Linear(c color.RGBA) [3]float32 { return [3]float32{toLinear[c.R], toLinear[c.G], toLinear[c.B]} }
