package character

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Fits reports whether the character can be posed by an act. It is for one that comes from a recording.
func (c *Character) Fits(a *Act) bool {
	unknown := func(l Layer) bool {
		return l.Move < None || int(l.Move) >= len(c.moves) && l != Layer{} || !(l.Weight >= 0 && l.Weight <= 2)
	}
	return geom.Finite(float64(a.Stride.Pace+a.Stride.Scale)) && (a.Blend == nil || !slices.ContainsFunc(a.Blend[:], unknown))
}
