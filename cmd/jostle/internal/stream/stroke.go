package stream

import (
	"image/color"

	"github.com/jostle/jostle/components/geom"
)

// MaxStrokes is how many lines and spheres a picture may have.
const MaxStrokes = 400_000

// stroke is a line, or a clear sphere.
type stroke struct {
	From  [3]float32
	Width float32 // in pixels; or, if it is negative, a sphere's radius in metres
	To    [3]float32
	Color color.RGBA
}

// AddLine adds a line of a width in pixels, which shows faintly through what hides it.
func (s *Stream) AddLine(from, to geom.Vec3, width float64, colour color.RGBA) {
	if len(s.strokes) == MaxStrokes {
		s.picture.Thinned = true
	} else if from.Finite() && to.Finite() {
		s.strokes = append(s.strokes, stroke{s.local(from), float32(width), s.local(to), colour})
	}
}

// AddSphere adds a clear sphere.
func (s *Stream) AddSphere(at geom.Vec3, radius float64, colour color.RGBA) {
	s.AddLine(at, at, -radius, colour)
}
