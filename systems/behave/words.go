package behave

import (
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func (s *System) addWords() {
	w := s.world
	// One without a behaviour is in no state, and has no blend running.
	number := func(name string, without float64, f func(*components.Behaviour) float64) {
		e := formula.OfNumber(func(ctx *formula.Context) float64 {
			if b := w.Behaviour.At(ctx.Table, ctx.Row); b != nil {
				return f(b)
			}
			return without
		})
		w.Words.Name(name, state.Plain(w.Identity.ID(), e))
	}
	number("time_in_state", 0, func(b *components.Behaviour) float64 { return float64(w.Clock.Tick-b.Entered) / w.Rate })
	number("blend", 1, func(b *components.Behaviour) float64 { return b.Blended(w.Clock.Tick) })
	w.Words.Name("state", s.stateWord(func(b *components.Behaviour) uint16 { return b.State }))
	w.Words.Name("previous", s.stateWord(func(b *components.Behaviour) uint16 { return b.Previous }))
}

// nameStates lets expressions read the states of a group's members as 'names'.
func (s *System) nameStates(g *state.Group) {
	for len(s.stateNames) <= int(g.Number) {
		s.stateNames = append(s.stateNames, nil)
	}
	for _, name := range g.States {
		s.stateNames[g.Number] = append(s.stateNames[g.Number], s.world.Intern(name))
	}
}

func (s *System) stateWord(which func(*components.Behaviour) uint16) state.Word {
	w := s.world
	read := formula.OfRef(formula.Name, func(ctx *formula.Context) uint64 {
		b := w.Behaviour.At(ctx.Table, ctx.Row)
		if b == nil {
			return 0
		}
		return s.stateNames[w.Identity.At(ctx.Table, ctx.Row).Group][which(b)]
	})
	return state.Word{Of: w.Identity.ID(), Read: func(scope state.Scope) formula.Expr {
		e := read
		if !slices.ContainsFunc(scope.Groups, func(g *state.Group) bool { return g.Has(w.Behaviour.ID()) }) {
			e.Choices = []string{} // no name can match
		}
		for _, g := range scope.Groups {
			e.Choices = append(e.Choices, g.Leaves...)
		}
		return e
	}}
}
