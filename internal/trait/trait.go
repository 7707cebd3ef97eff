// Package trait gives entities their variables and settings: when they are made,
// when the timeline configures them, and when a state has settings of its own.
package trait

import (
	"slices"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Trait is a value that each member of a group has: a variable or a setting.
type Trait struct {
	*state.Variable
	set *Set

	first  *doc.Node // nil if it starts at its default
	check  func(formula.Expr, *doc.Node) formula.Expr
	values []formula.Expr // the first, and then each that it is configured to
	limits Limits
	uses   []string
	social bool // its first value depends on other entities
	turned *turning
}

// Set is the traits of one group.
type Set struct {
	scope    state.Scope
	group    *state.Group
	traits   []*Trait               // each after those that its first value uses, once compiled
	reset    func(*formula.Context) // to the default settings
	settings []heir
	Social   bool // some must wait until all who are made with it are in place
}

// NewSet returns the traits of the scope's one group.
func NewSet(scope state.Scope) *Set {
	scope.Usual = true
	return &Set{scope: scope, group: scope.Groups[0]}
}

// Variable returns the variable of a name, or nil.
func (s *Set) Variable(name string) *Trait {
	v := state.Find(s.group.Variables, name)
	if i := slices.IndexFunc(s.traits, func(t *Trait) bool { return t.Variable == v }); i >= 0 {
		return s.traits[i]
	}
	return nil
}

// Declare gives the group a variable of a type, unless it has one of that name.
func (s *Set) Declare(name string, of formula.Type) *Trait {
	t := s.Variable(name)
	if t == nil {
		t = &Trait{Variable: s.group.AddVariable(name, of), set: s}
		s.traits = append(s.traits, t)
	}
	return t
}

// Define declares a variable by its first value. An earlier definition wins.
func (s *Set) Define(name string, first *doc.Node) {
	first = OrNobody(first)
	if t := s.Variable(name); t != nil && t.first != nil {
		s.scope.Compile(first, t.Read.Type) // the two must agree
		return
	}
	s.Declare(name, s.scope.Compile(first, formula.Any).Type).first = first
}

// OrNobody reads a variable that is given no value as one for an entity.
func OrNobody(first *doc.Node) *doc.Node {
	if first.Kind == doc.Null {
		return first.Parent.Stand(first.Key, "nobody")
	}
	return first
}

// derived is the names that are worked out from settings, with those settings.
var derived = map[string][]string{"mass": {"density", "radius"}, "radius": {"thickness"}}

// Compile compiles the first values, once every group has declared its variables.
func (s *Set) Compile() {
	for _, t := range s.traits {
		scope := s.scope
		scope.Uses = func(name string) { t.uses = append(append(t.uses, name), derived[name]...) }
		t.values = []formula.Expr{t.Read}
		if t.first != nil {
			t.values[0] = t.compile(t.first, scope)
		}
	}
	var ordered []*Trait
	visited := map[*Trait]bool{}
	var visit func(t *Trait)
	visit = func(t *Trait) {
		if visited[t] {
			return
		}
		visited[t] = true
		for _, name := range t.uses {
			// Variables come first, as they hide a setting of their name.
			if i := slices.IndexFunc(s.traits, func(u *Trait) bool { return u.Name == name }); i >= 0 {
				visit(s.traits[i])
				t.social = t.social || s.traits[i].social
			} else if s.scope.World.Group(name) != nil {
				t.social, s.Social = true, true
			}
		}
		ordered = append(ordered, t)
	}
	for _, t := range s.traits {
		visit(t)
	}
	s.traits = ordered
}

func (t *Trait) compile(n *doc.Node, scope state.Scope) formula.Expr {
	e := scope.Compile(n, t.Read.Type)
	if t.check != nil {
		return t.check(e, n)
	}
	return e
}

// Clear gives the context's entity zero variables and default settings, ready for Begin.
func (s *Set) Clear(ctx *formula.Context) {
	for _, v := range s.group.Variables {
		v.Write(ctx, formula.Value{})
	}
	s.reset(ctx)
}

// Begin gives the context's entity its first values: those that depend on others
// if social is set, and else the rest. It leaves alone those that were given.
func (s *Set) Begin(ctx *formula.Context, social bool, given []*Trait) {
	ctx.Moment, ctx.Era = 0, 0 // its draws are its own, whenever it is made
	for _, t := range s.traits {
		if t.social != social {
			continue
		}
		if t.first != nil && !slices.Contains(given, t) {
			t.Write(ctx, t.values[0].Value(ctx))
		}
		if len(s.scope.World.Gifts()) > 0 && !slices.Contains(given, t) {
			if gift := s.scope.World.GiftOf(t.key()); gift != nil {
				t.receive(ctx, gift)
			}
		}
		if t.turned != nil {
			t.catchUp(ctx)
		}
	}
}
