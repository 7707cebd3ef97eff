package fsm

import "github.com/jostle/jostle/internal/state"

// Vet adds the checks of a snapshot.
func (m *Machine) Vet() {
	w := m.world
	w.Vet("states", func() bool {
		for _, t := range m.group.Members.Tables() {
			for _, b := range w.Behaviour.Column(t) {
				if !m.States[b.State].Leaf() || !m.States[b.Previous].Leaf() {
					return false
				}
			}
			for _, d := range m.delayed.Column(t) {
				if !state.Below(d.Rule, len(m.rules)+1) || d.Rule > 0 && !state.Below(d.Source, len(m.States)) {
					return false
				}
			}
		}
		return true
	})
}
