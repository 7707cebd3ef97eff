package worlds

import (
	"github.com/jostle/jostle/internal/character"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/systems/animate"
)

func (b *builder) castAgents() {
	for _, g := range b.groups {
		if g.look != Person {
			continue
		}
		g.cast = &animate.Cast{Character: character.Default(), Scale: func(*formula.Context) float64 { return 1 }}
		b.animate.Add(g.Group, g.cast)
		kind := &b.population.Kinds[g.Number]
		behave := kind.Start
		kind.Start = func(ctx *formula.Context) {
			if behave != nil {
				behave(ctx)
			}
			b.animate.Begin(ctx)
		}
	}
}
