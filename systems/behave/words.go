package behave

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func addWords(w *state.World) {
	number := func(name string, f func(*components.Behaviour) float64) {
		e := formula.OfNumber(func(ctx *formula.Context) float64 {
			if b := w.Behaviour.At(ctx.Table, ctx.Row); b != nil {
				return f(b)
			}
			return 0
		})
		w.Words.Name(name, state.Word{Of: w.Behaviour.ID(), Read: func(state.Scope) formula.Expr { return e }})
	}
	number("time_in_state", func(b *components.Behaviour) float64 { return float64(w.Clock.Tick-b.Entered) / w.Rate })
	number("blend", func(b *components.Behaviour) float64 { return b.Blended(w.Clock.Tick) })
	w.Words.Name("state", stateName(w, false))
	w.Words.Name("previous", stateName(w, true))
}

func stateName(w *state.World, previous bool) state.Word {
	return state.Word{Of: w.Behaviour.ID(), Read: func(scope state.Scope) formula.Expr {
		refs := make([][]uint64, len(w.Groups))
		e := formula.OfRef(formula.Name, func(ctx *formula.Context) uint64 {
			b := w.Behaviour.At(ctx.Table, ctx.Row)
			if b == nil {
				return 0
			}
			names := refs[w.Identity.At(ctx.Table, ctx.Row).Group]
			if previous {
				return names[b.Previous]
			}
			return names[b.State]
		})
		for _, g := range w.Groups {
			for _, name := range g.States {
				refs[g.Number] = append(refs[g.Number], w.Intern(name))
			}
		}
		for _, g := range scope.Groups {
			e.Choices = append(e.Choices, g.Leaves...)
		}
		return e
	}}
}
