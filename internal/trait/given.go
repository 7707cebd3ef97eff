package trait

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// A host gives knobs plain values while the world runs, which no compiled timeline knows of.

// Setting returns the variable of a name, or else the setting, or nil.
func (s *Set) Setting(name string) *Trait {
	if t := s.Variable(name); t != nil {
		return t
	}
	if i := slices.IndexFunc(s.traits, func(t *Trait) bool { return t.Name == name }); i >= 0 {
		return s.traits[i]
	}
	return nil
}

// Names lists the variables and settings.
func (s *Set) Names() (names []string) {
	for _, t := range s.traits {
		names = append(names, t.Name)
	}
	return names
}

// Limits is the range of a number. The zero value allows any.
type Limits struct{ Least, Most float64 }

func (l Limits) allow(name string, v formula.Value) error {
	if x := v.Number(); l != (Limits{}) && (x < l.Least || x > l.Most) {
		return fmt.Errorf("%s must be from %g to %g, not %g", name, l.Least, l.Most, x)
	}
	return nil
}

// key tells a trait from all others, in any world of the same scene.
func (t *Trait) key() random.Key {
	return t.set.group.Key.For(random.Named(t.Name)).With(uint64(formula.Truth(t.check != nil)))
}

// Allows is for Knob, as are the methods that follow.
func (t *Trait) Allows(v formula.Value) error { return t.limits.allow(t.Name, v) }

func (t *Trait) Give(v formula.Value) {
	if t.turned != nil {
		*t.turned.turn = turn{}
	}
	t.set.scope.World.Give(t.key(), v)
	t.forMembers(func(ctx *formula.Context) { t.Write(ctx, v) })
}

func (s *Single) Allows(v formula.Value) error { return s.Limits.allow(s.Path, v) }

func (s *Single) Give(v formula.Value) {
	if s.ramp != nil {
		*s.ramp = ramp{}
	}
	s.Write(s.Scope.World.Context(0), v)
}

// fromHost stands for a field's given value, among the places of its compiled ones.
const fromHost = -1

func (f *Field) Allows(formula.Value) error {
	if !f.written && !f.Configured() {
		return fmt.Errorf("the scene gives %s no value, so nothing reads it; write one there, if only zero", f.Path)
	}
	return nil
}

func (f *Field) Give(v formula.Value) {
	if f.turn != nil {
		*f.turn = turn{To: fromHost}
	}
	f.Scope.World.Give(f.key, v)
}

func (g Ganged) Allows(v formula.Value) error { return g[1].Allows(v) }

func (g Ganged) Give(v formula.Value) {
	g[0].Give(v)
	g[1].Give(v)
}
