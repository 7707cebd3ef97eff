package collide

import "github.com/jostle/jostle/internal/state"

// wake joins the dynamic solids into islands, and wakes every island of which any
// member is awake or disturbed. Sleepers keep their pairs, so they are ready at once.
func (s *System) wake() {
	w := s.w
	for i := range w.Solids {
		w.Solids[i].Island = int32(i)
	}
	for _, c := range s.candidates {
		if c.touching {
			s.join(c.a, c.b)
		}
	}
	for _, link := range *w.Links {
		s.join(link.A, link.B)
	}
	for i := range w.Solids {
		solid := &w.Solids[i]
		solid.Island = w.Solids[solid.Island].Island // which is lower, and so has its root already
		if solid.Role.Dynamic() && s.disturbed[i] {
			solid.Rigid.Rested = 0
		}
		if solid.Role == state.Free || s.disturbed[i] {
			s.disturbed[solid.Island] = true
		}
	}
	for i := range w.Solids {
		solid := &w.Solids[i]
		if solid.Role == state.Sleeping && s.disturbed[solid.Island] {
			solid.Role, solid.Rigid.Asleep, solid.Rigid.Rested = state.Free, false, 0
		}
		w.Astir = w.Astir || solid.Role == state.Free || solid.Rigid != nil && solid.Moves()
	}
}

func (s *System) join(i, j int32) {
	solids := s.w.Solids
	if a, b := &solids[i], &solids[j]; a.Role.Dynamic() && b.Role.Dynamic() {
		i, j = root(solids, i), root(solids, j)
		solids[max(i, j)].Island = min(i, j)
	} else if unsettles(a) || unsettles(b) {
		s.disturbed[i], s.disturbed[j] = true, true
	}
}

// root finds the first of an island, and halves the path to it.
func root(solids []state.Solid, i int32) int32 {
	for solids[i].Island != i {
		solids[i].Island = solids[solids[i].Island].Island
		i = solids[i].Island
	}
	return i
}
