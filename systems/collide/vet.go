package collide

import "github.com/jostle/jostle/internal/state"

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	solids := func(a, b int32) bool { return state.Below(a, len(*s.names)) && state.Below(b, len(*s.names)) }
	state.VetList(s.w, "contacts", s.w.Pairs, func(p *state.Pair) bool { return solids(p.A, p.B) })
	state.VetList(s.w, "joints", s.w.Links, func(l *state.Link) bool { return solids(l.A, l.B) })
}
