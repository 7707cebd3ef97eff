package host

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/worlds"
)

// EventList returns those of the last tick: of some kinds, or else all.
func (w *World) EventList(only []worlds.EventKind) []worlds.Event {
	w.events = slices.AppendSeq(w.events[:0], w.Events(only...))
	return w.events
}

// GroupNames returns them in the scene's order.
func (w *World) GroupNames() (names []string) {
	for _, g := range w.Groups() {
		names = append(names, g.Name)
	}
	return names
}

// MembersOf returns the entities of a group.
func (w *World) MembersOf(group string) ([]ecs.Entity, error) {
	members, err := w.Members(group)
	if err != nil {
		return nil, err
	}
	w.members = w.members[:0]
	for _, t := range members.Tables() {
		w.members = append(w.members, t.Entities()...)
	}
	return w.members, nil
}

// check refuses entities that are not all alive. Entity 0 passes where it stands for the scene.
func (w *World) check(scene bool, entities ...ecs.Entity) error {
	i := slices.IndexFunc(entities, func(e ecs.Entity) bool { return w.GroupOf(e) == "" && (e != 0 || !scene) })
	switch {
	case i < 0:
		return nil
	case len(entities) == 1:
		return fmt.Errorf("%v: %w", entities[i], ecs.ErrStale)
	}
	return fmt.Errorf("%v, at index %d: %w", entities[i], i, ecs.ErrStale)
}

// Describe returns an entity's group, and its innermost state or "".
func (w *World) Describe(e ecs.Entity) (group, state string, err error) {
	return w.GroupOf(e), w.StateOf(e), w.check(false, e)
}

// Poses fills in one for each entity, as [worlds.World.Pose] gives it.
func (w *World) Poses(entities []ecs.Entity, alpha float64, into []geom.Pose) error {
	if err := w.check(false, entities...); err != nil {
		return err
	}
	for i, e := range entities {
		into[i], _ = w.Pose(e, alpha)
	}
	return nil
}

// Numbers fills in an expression's value for each entity: 1 or 0 for a truth, and NaN where it does not apply. Entity 0 is the scene.
func (w *World) Numbers(expression string, entities []ecs.Entity, into []float64) error {
	if _, err := reader[float64](w, expression); err != nil {
		if _, other := reader[bool](w, expression); other != nil {
			return err
		}
		return fill(w, expression, entities, into, math.NaN(), formula.Truth)
	}
	return fill(w, expression, entities, into, math.NaN(), same[float64])
}

// Vectors is Numbers for a vector.
func (w *World) Vectors(expression string, entities []ecs.Entity, into []geom.Vec3) error {
	return fill(w, expression, entities, into, geom.Vec3{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}, same[geom.Vec3])
}

// Targets is Numbers for an entity, with 0 for nobody.
func (w *World) Targets(expression string, entities, into []ecs.Entity) error {
	return fill(w, expression, entities, into, 0, same[ecs.Entity])
}

func same[T any](value T) T { return value }

func fill[T worlds.Value, U any](w *World, expression string, entities []ecs.Entity, into []U, missing U, convert func(T) U) error {
	r, err := reader[T](w, expression)
	if err != nil {
		return err
	}
	if err := w.check(true, entities...); err != nil {
		return err
	}
	for i, e := range entities {
		switch value, applies := r.Lookup(e); {
		case applies:
			into[i] = convert(value)
		case e == 0 && r.OfScene():
			into[i] = convert(r.Scene())
		default:
			into[i] = missing
		}
	}
	return nil
}

type readerKey struct {
	expression string
	of         reflect.Type
}

type compiled[T worlds.Value] struct {
	reader *worlds.Reader[T]
	err    error
}

// reader compiles an expression once.
func reader[T worlds.Value](w *World, expression string) (*worlds.Reader[T], error) {
	const most = 1024 // a host may write numbers into its expressions
	key := readerKey{expression, reflect.TypeFor[T]()}
	c, ok := w.readers[key].(compiled[T])
	if !ok {
		if len(w.readers) == most {
			clear(w.readers)
		}
		c.reader, c.err = worlds.Read[T](w.World, expression)
		w.readers[key] = c
	}
	return c.reader, c.err
}
