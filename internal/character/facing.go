package character

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
)

// Forward returns a figure that faces +Z: the one given, unless a quarter or half turn about Y shows legs whose toes point that way.
func Forward(f *figure.Figure) *figure.Figure {
	for _, quarters := range [...]float64{0, 1, -1, 2} {
		turned := f
		if quarters != 0 {
			turned = f.Turned(geom.AxisAngle(up, quarters*math.Pi/2))
		}
		legs := newAnatomy(turned, turned.Posed(nil, 0)).legs(nil)
		if len(legs) == MaxLegs && quarters == 0 {
			break // a paw or hoof does not say which way it points
		}
		if len(legs) == 2 && legs[0].Heel <= 1.2*legs[0].Toe && legs[0].restingAt.Sub(legs[1].restingAt).Unit().X > 0.7 {
			return turned
		}
	}
	return f
}
