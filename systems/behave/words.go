package behave

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func (s *System) addWords() {
	w := s.world
	number := func(name string, f func(*components.Behaviour) float64) {
		e := formula.OfNumber(func(ctx *formula.Context) float64 {
			if b := w.Behaviour.At(ctx.Table, ctx.Row); b != nil {
				return f(b)
			}
			return 0
		})
		w.Words.Name(name, state.Plain(w.Behaviour.ID(), e))
	}
	number("time_in_state", func(b *components.Behaviour) float64 { return float64(w.Clock.Tick-b.Entered) / w.Rate })
	number("blend", func(b *components.Behaviour) float64 { return b.Blended(w.Clock.Tick) })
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
	return state.Word{Of: w.Behaviour.ID(), Read: func(scope state.Scope) formula.Expr {
		e := read
		for _, g := range scope.Groups {
			e.Choices = append(e.Choices, g.Leaves...)
		}
		return e
	}}
}
