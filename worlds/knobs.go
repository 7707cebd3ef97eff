package worlds

import (
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

func (b *builder) addVariables() {
	for _, entry := range b.file.Vars {
		b.claim(entry.Node)
		first := b.scope.Compile(trait.OrNobody(entry.Node), formula.Any)
		v := b.world.AddVariable(entry.Name, first.Type)
		b.addKnob("vars."+entry.Name, v)
		b.firsts = append(b.firsts, func(ctx *formula.Context) { v.Write(ctx, first.Value(ctx)) })
	}
}

func (b *builder) addKnob(path string, v *state.Variable) *trait.Single {
	knob := &trait.Single{Scope: b.scope, Path: path, Variable: v}
	b.knobs[path] = knob
	return knob
}

// addSwitch lets the timeline switch something on and off, and be told afterwards.
func (b *builder) addSwitch(path string, on *bool, switched func()) {
	b.addKnob(path, &state.Variable{
		Read: formula.OfBool(func(*formula.Context) bool { return *on }),
		Write: func(_ *formula.Context, v formula.Value) {
			*on = v.Number() != 0
			switched()
			b.world.Rearranged()
		},
	})
}
