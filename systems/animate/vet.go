package animate

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/state"
)

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	state.VetEach(s.world, "strides", s.Stride, func(_ *state.Group, stride *character.Stride) bool {
		return geom.Finite(float64(stride.Pace + stride.Scale))
	})
	state.VetEach(s.world, "clips", s.blend, func(g *state.Group, b *character.Blend) bool {
		return s.casts[g].Character.Fits(&character.Act{Blend: b})
	})
	state.VetEach(s.world, "clips", s.player, func(g *state.Group, p *player) bool {
		return s.casts[g].Character.Fits(&character.Act{Blend: &character.Blend{p.Next}})
	})
}
