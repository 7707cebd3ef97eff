package trait

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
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

func (t *Trait) Give(v formula.Value, ticks int64) {
	var last *turn
	if t.turned != nil {
		last = t.turned.turn
	}
	if give(t.set.scope.World, t.key(), v, ticks, last); last != nil {
		*last = turn{}
	}
	if ticks == 0 {
		t.forMembers(func(ctx *formula.Context) { t.Write(ctx, v) })
	}
}

func (t *Trait) Enlist(gliders Gliders) {
	gliders[t.key()] = func(g *state.Gift) {
		left := max(g.End-t.set.scope.World.Clock.Tick, 1)
		t.forMembers(func(ctx *formula.Context) {
			t.Write(ctx, approach(t.Read.Value(ctx).Vector(), g.Value, 1/float64(left)))
		})
	}
}

// receive gives a new member what the host has given the others.
func (t *Trait) receive(ctx *formula.Context, g *state.Gift) {
	compiled := t.Read
	if g.From > 0 {
		compiled = t.values[g.From]
	}
	t.Write(ctx, valueOf(g, t.set.scope.World, compiled.Value(ctx).Vector()))
}

func (s *Single) Allows(v formula.Value) error { return s.Limits.allow(s.Path, v) }

func (s *Single) Give(v formula.Value, ticks int64) {
	w, key := s.Scope.World, random.Named(s.Path)
	if s.ramp != nil {
		*s.ramp = ramp{}
	}
	g := newGift(w, key, v, ticks)
	g.Before = s.Read.Value(w.Context(0)).Vector()
	if w.Give(g); ticks == 0 {
		s.Write(w.Context(0), v)
	}
}

func (s *Single) Enlist(gliders Gliders) {
	w := s.Scope.World
	gliders[random.Named(s.Path)] = func(g *state.Gift) { s.Write(w.Context(0), valueOf(g, w, geom.Vec3{})) }
}

// fromHost stands for a field's given value, among the places of its compiled ones.
const fromHost = -1

func (f *Field) Allows(formula.Value) error {
	if !f.written && !f.Configured() {
		return fmt.Errorf("the scene gives %s no value, so nothing reads it; write one there, if only zero", f.Path)
	}
	return nil
}

func (f *Field) Give(v formula.Value, ticks int64) {
	if give(f.Scope.World, f.key, v, ticks, f.turn); f.turn != nil {
		*f.turn = turn{To: fromHost}
	}
}

// Enlist has nothing to add, since Read mixes the values.
func (f *Field) Enlist(Gliders) {}

func (g Ganged) Allows(v formula.Value) error { return g[1].Allows(v) }

func (g Ganged) Give(v formula.Value, ticks int64) {
	g[0].Give(v, ticks)
	g[1].Give(v, ticks)
}

func (g Ganged) Enlist(gliders Gliders) {
	g[0].Enlist(gliders)
	g[1].Enlist(gliders)
}
