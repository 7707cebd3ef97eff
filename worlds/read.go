package worlds

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Value is the types that expressions have in Go.
type Value interface {
	float64 | bool | geom.Vec3 | geom.Quat | ecs.Entity
}

var valueTypes = map[reflect.Type]formula.Type{
	reflect.TypeFor[float64](): formula.Number, reflect.TypeFor[bool](): formula.Bool, reflect.TypeFor[geom.Vec3](): formula.Vector,
	reflect.TypeFor[geom.Quat](): formula.Rotation, reflect.TypeFor[ecs.Entity](): formula.Entity,
}

// readerOf returns an expression's closure for the type that it was compiled as.
func readerOf[T Value](e formula.Expr) func(*formula.Context) T {
	entity := func(ctx *formula.Context) ecs.Entity { return ecs.Entity(e.Ref(ctx)) }
	for _, read := range [...]any{e.Number, e.Bool, e.Vector, e.Rotation, entity} {
		if read, ok := read.(func(*formula.Context) T); ok {
			return read
		}
	}
	return nil
}

// Reader reads an expression, most often a variable's name, without allocating.
type Reader[T Value] struct {
	world      *World
	expression string
	of         *state.World // that it was compiled for, which a reload replaces
	byGroup    []func(*formula.Context) T
	scene      func(*formula.Context) T
}

// Read returns a reader of an expression. It is an error if that is a T neither for the scene nor for any group.
func Read[T Value](w *World, expression string) (*Reader[T], error) {
	r := &Reader[T]{world: w, expression: expression}
	if err := r.compile(); err != nil {
		return nil, fmt.Errorf("reading %q: %w", expression, err)
	}
	return r, nil
}

func (r *Reader[T]) compile() error {
	w, n, applies := r.world, &doc.Node{Kind: doc.Scalar, Text: r.expression, Key: "the expression"}, false
	try := func(scope state.Scope) (func(*formula.Context) T, error) {
		scope.Report = new(diag.Report)
		e := scope.Compile(n, valueTypes[reflect.TypeFor[T]()])
		if scope.Report.Failed() {
			return nil, scope.Report.Err()
		}
		return readerOf[T](e), nil
	}
	r.of, r.byGroup = w.state, make([]func(*formula.Context) T, len(w.groups))
	for i, g := range w.groups {
		r.byGroup[i], _ = try(g.inner)
		applies = applies || r.byGroup[i] != nil
	}
	if r.scene, _ = try(state.Scope{World: w.state}); applies || r.scene != nil {
		return nil
	}
	// Among all the groups at once, the hint has every name to choose from.
	if _, err := try(state.Scope{World: w.state, Groups: w.state.Groups}); err != nil {
		return err
	}
	return errors.New("it applies to no one group")
}

// Lookup returns the value for an entity, and whether it is alive and the expression applies to it.
func (r *Reader[T]) Lookup(e ecs.Entity) (value T, ok bool) {
	w := r.current()
	who := w.state.Identity.Get(w.state.World, e)
	if who == nil || r.byGroup[who.Group] == nil {
		return value, false
	}
	return r.byGroup[who.Group](w.at(e)), true
}

// Of returns the value for an entity, or zero where Lookup finds none.
func (r *Reader[T]) Of(e ecs.Entity) T {
	value, _ := r.Lookup(e)
	return value
}

// Scene returns the value of an expression that needs no entity, such as a variable of the scene or count(people), or else zero.
func (r *Reader[T]) Scene() (value T) {
	if w := r.current(); r.scene != nil {
		return r.scene(w.at(0))
	}
	return value
}

// OfScene reports whether the expression needs no entity, so that Scene has its value.
func (r *Reader[T]) OfScene() bool {
	r.current()
	return r.scene != nil
}

func (r *Reader[T]) current() *World {
	if r.of != r.world.state {
		_ = r.compile() // what a reload has taken away applies to nobody
	}
	return r.world
}

// Members returns the query of a group's members, for [ecs.Each] with the handles of [World.Entities].
func (w *World) Members(group string) (*ecs.Query, error) {
	g, err := w.group(group)
	if err != nil {
		return nil, err
	}
	return g.Members, nil
}

// First returns the member of a group that has the lowest ID, such as the one player, or 0 if there is none or no such group.
func (w *World) First(group string) (first ecs.Entity) {
	g, least := w.state.Group(group), uint64(math.MaxUint64)
	if g == nil {
		return 0
	}
	for _, t := range g.Members.Tables() {
		for row, who := range w.state.Identity.Column(t) {
			if who.ID < least {
				first, least = t.Entities()[row], who.ID
			}
		}
	}
	return first
}

// GroupOf returns the name of an entity's group, or "" if it is gone.
func (w *World) GroupOf(e ecs.Entity) string {
	if who := w.state.Identity.Get(w.state.World, e); who != nil {
		return w.groups[who.Group].Name
	}
	return ""
}

// StateOf returns the name of the innermost state that an entity is in, or "" if it is gone or has no behaviour.
func (w *World) StateOf(e ecs.Entity) string {
	s := w.state
	if who, b := s.Identity.Get(s.World, e), s.Behaviour.Get(s.World, e); who != nil && b != nil {
		return w.groups[who.Group].States[b.State]
	}
	return ""
}
