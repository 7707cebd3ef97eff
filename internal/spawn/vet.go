package spawn

import "github.com/jostle/jostle/internal/state"

// Vet adds the checks of a snapshot.
func (p *Population) Vet() {
	w := p.world
	state.VetList(w, "spawn orders", p.orders, func(o *order) bool {
		return state.Below(o.Recipe, len(p.recipes)) && state.Below(o.Shape, len(w.Shapes)+1) && o.Left >= 0 && o.Made >= 0
	})
}
