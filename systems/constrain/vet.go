package constrain

import (
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// Vet adds the checks of a snapshot.
func (s *System) Vet() {
	w := s.w
	for _, t := range s.things {
		known := func(corners []int32) bool {
			return !slices.ContainsFunc(corners, func(c int32) bool { return !state.Below(c, len(t.Rest)) })
		}
		w.Vet("particles", func() bool { return s.listed(t.Group, t.Particles) })
		state.VetList(w, "faces", t.Faces, func(f *[3]int32) bool { return known(f[:]) })
		state.VetList(w, "segments", t.Lines, func(l *[2]int32) bool { return known(l[:]) })
		for _, f := range t.families {
			w.Vet("elements", func() bool { return s.listed(f.Group, f.entities) })
		}
	}
	state.VetEach(w, "ties", s.tie, func(g *state.Group, k *tie) bool {
		b := s.homes[g.Number].bond
		stray := func(slot int32) bool { return !state.Below(slot, len(w.Motes.Start)) }
		return state.Below(k.Point-b.Of.First, len(b.Of.Rest)) && (b.Other == nil || !slices.ContainsFunc(k.Spot.Corners[:], stray))
	})
}

// listed reports whether those of a list who are alive are just a group's members, each at its index.
func (s *System) listed(g *state.Group, list []ecs.Entity) bool {
	living := 0
	for i, e := range list {
		if t, row := s.w.Locate(e); t != nil {
			who := s.w.Identity.At(t, row)
			if living++; who == nil || who.Group != g.Number || int(who.Index) != i {
				return false
			}
		}
	}
	return living == g.Members.Len() && int(g.Made) <= len(list)
}
