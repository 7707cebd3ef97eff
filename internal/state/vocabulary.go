package state

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
)

// Vocabulary is the built-in names of expressions. Each system adds its own.
type Vocabulary struct {
	names     map[string][]Word
	functions map[string]func(Scope) formula.Function
}

// Word is a built-in name.
type Word struct {
	// Of is the component that an entity needs for the name to apply, or 0 if it is the world's.
	Of   ecs.ID
	Read func(Scope) formula.Expr
}

// Plain returns a word that means the same in every scope.
func Plain(of ecs.ID, e formula.Expr) Word { return Word{of, func(Scope) formula.Expr { return e }} }

// Name adds a name. Entities of different kinds may each have their own meaning of it, of one type.
func (v *Vocabulary) Name(name string, word Word) {
	if v.names == nil {
		v.names = map[string][]Word{}
	}
	v.names[name] = append(v.names[name], word)
}

// Forget drops every meaning of a name.
func (v *Vocabulary) Forget(name string) { delete(v.names, name) }

// Function adds a function.
func (v *Vocabulary) Function(name string, of func(Scope) formula.Function) {
	if v.functions == nil {
		v.functions = map[string]func(Scope) formula.Function{}
	}
	v.functions[name] = of
}
