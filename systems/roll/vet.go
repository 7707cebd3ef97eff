package roll

import "github.com/jostle/jostle/internal/state"

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	state.VetEach(s.world, "balls", s.triangle, func(g *state.Group, triangle *int32) bool {
		return state.Below(*triangle, g.Land.Skin().Len())
	})
}
