package worlds

import (
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// Keys is values by name.
type Keys map[string]any

// literal is a host's value, as a command holds it.
type literal struct {
	Kind    string     `json:"kind"`
	Numbers geom.Quat  `json:"numbers,omitzero"`
	Entity  ecs.Entity `json:"entity,omitempty"`
	Name    string     `json:"name,omitempty"`
}

// literalKinds is the kind of literal that each type takes.
var literalKinds = map[formula.Type]string{
	formula.Any: "number", formula.Number: "number", formula.Bool: "bool", formula.Vector: "vector", formula.Rotation: "rotation",
	formula.Entity: "entity", formula.Shape: "string", formula.Group: "string", formula.Name: "string",
}

func literalOf(value any) (literal, error) {
	number := func(x float64) (literal, error) { return literal{Kind: "number", Numbers: geom.Quat{X: x}}, nil }
	switch value := value.(type) {
	case bool:
		return literal{Kind: "bool", Numbers: geom.Quat{X: formula.Truth(value)}}, nil
	case geom.Vec3:
		return literal{Kind: "vector", Numbers: formula.Point(value).Numbers}, nil
	case geom.Quat:
		return literal{Kind: "rotation", Numbers: value}, nil
	case ecs.Entity:
		return literal{Kind: "entity", Entity: value}, nil
	case string:
		return literal{Kind: "string", Name: value}, nil
	case time.Duration:
		return number(float64(value) / float64(time.Second))
	}
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return number(v.Float())
	case v.CanInt():
		return number(float64(v.Int()))
	case v.CanUint():
		return number(float64(v.Uint()))
	}
	return literal{}, fmt.Errorf("a value must be a number, bool, string, time.Duration, geom.Vec3, geom.Quat or ecs.Entity, not %v", reflect.TypeOf(value))
}

// valueOf returns a literal as the value of something of a type.
func (w *World) valueOf(l literal, name string, want formula.Type) (formula.Value, error) {
	s, v := w.state, formula.Value{Numbers: l.Numbers}
	switch {
	case l.Kind != literalKinds[want] && (l.Kind != "bool" || literalKinds[want] != "number"):
		return v, fmt.Errorf("%s is %v, and was given a value of the kind %q", name, want, l.Kind)
	case !v.Vector().Finite() || !geom.Finite(v.Numbers.W):
		return v, fmt.Errorf("%s must be finite", name)
	case want == formula.Rotation:
		if math.Abs(v.Vector().Dot(v.Vector())+float64(v.Numbers.W*v.Numbers.W)-1) > 0.01 {
			return v, fmt.Errorf("%s must be a quaternion of length 1", name)
		}
		v.Numbers = v.Numbers.Unit()
	case want == formula.Entity:
		v.Ref = uint64(l.Entity)
	case want == formula.Name:
		v.Ref = uint64(random.Named(l.Name))
	case want == formula.Shape && l.Name != "":
		shape := s.Shape(l.Name)
		if shape == nil {
			return v, fmt.Errorf("unknown shape %q%s", l.Name, diag.Suggest(l.Name, s.ShapeNames()))
		}
		v.Ref = shape.Ref()
	case want == formula.Group && l.Name != "":
		g, err := w.group(l.Name)
		if err != nil {
			return v, err
		}
		v.Ref = g.Ref()
	}
	return v, nil
}

func (w *World) group(name string) (*group, error) {
	if g := w.state.Group(name); g != nil {
		return w.groups[g.Number], nil
	}
	return nil, fmt.Errorf("unknown group %q%s", name, diag.Suggest(name, w.state.GroupNames()))
}

// groupOf returns the group of a living member of one.
func (w *World) groupOf(e ecs.Entity) (*group, error) {
	switch who := w.state.Identity.Get(w.state.World, e); {
	case who != nil:
		return w.groups[who.Group], nil
	case w.state.Alive(e):
		return nil, fmt.Errorf("%v is in none of the scene's groups", e)
	}
	return nil, fmt.Errorf("%v: %w", e, ecs.ErrStale)
}
