package place

import "github.com/jostle/jostle/internal/state"

// Vet adds the checks of a snapshot.
func (ps *Places) Vet() {
	state.VetEach(ps.world, "tickets", ps.ticket, func(_ *state.Group, t *ticket) bool {
		return t.Place == 0 || state.Below(t.Place-1, len(ps.all)) && (!t.Holds || state.Below(t.Seat, len(ps.all[t.Place-1].slots.seats)))
	})
}
