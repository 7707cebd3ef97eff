package worlds

import (
	"fmt"
	"strconv"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/internal/state"
)

// field is a [backstage.Field].
type field struct {
	columns []string
	world   *World
	byGroup []*formula.Expr
}

// Field returns the field of an expression. It is an error if that applies to no group.
func (w workings) Field(expression string) (backstage.Field, error) {
	f := &field{world: w.World, byGroup: make([]*formula.Expr, len(w.groups))}
	n := &doc.Node{Kind: doc.Scalar, Text: expression, Key: "the field"}
	for i, g := range w.groups {
		scope := g.inner
		scope.Report = new(diag.Report)
		e := scope.Compile(n, formula.Any)
		if scope.Report.Failed() {
			continue
		}
		columns := []string{expression}
		if columnsOf(e.Type) > 1 {
			columns = []string{expression + ".x", expression + ".y", expression + ".z", expression + ".w"}[:columnsOf(e.Type)]
		}
		if f.columns != nil && len(f.columns) != len(columns) {
			return nil, fmt.Errorf("the field %q is %v in %s, and something else in another group", expression, e.Type, g.Name)
		}
		f.columns, f.byGroup[i] = columns, &e
	}
	if f.columns == nil {
		// Among all the groups at once, the hint has every name to choose from.
		scope := state.Scope{World: w.state, Report: new(diag.Report), Groups: w.state.Groups}
		scope.Compile(n, formula.Any)
		if scope.Report.Failed() {
			return nil, fmt.Errorf("the field %q: %w", expression, scope.Report.Err())
		}
		return nil, fmt.Errorf("the field %q applies to no one group", expression)
	}
	return f, nil
}

func (f *field) Columns() []string { return f.columns }

// of returns the expression for an entity's group, or nil.
func (f *field) of(e ecs.Entity) *formula.Expr {
	s := f.world.state
	if who := s.Identity.Get(s.World, e); who != nil {
		return f.byGroup[who.Group]
	}
	return nil
}

func (f *field) Append(text []byte, entity ecs.Entity, column int) []byte {
	e := f.of(entity)
	if e == nil {
		return text
	}
	return f.world.appendValue(text, e.Type, e.Value(f.world.reading(&f.world.view.ctx, entity)), column)
}

func (f *field) Number(entity ecs.Entity) (float64, bool) {
	e := f.of(entity)
	if e == nil || e.Type != formula.Number && e.Type != formula.Bool && e.Type != formula.Vector {
		return 0, false
	}
	v := e.Value(f.world.reading(&f.world.view.ctx, entity))
	if e.Type == formula.Vector {
		return v.Vector().Len(), true
	}
	return v.Number(), true
}

func columnsOf(t formula.Type) int {
	switch t {
	case formula.Vector:
		return 3
	case formula.Rotation:
		return 4
	}
	return 1
}

func (w *World) appendValue(text []byte, t formula.Type, v formula.Value, column int) []byte {
	switch s := w.state; t {
	case formula.Entity:
		if who := s.Identity.Get(s.World, ecs.Entity(v.Ref)); who != nil {
			return strconv.AppendUint(text, who.ID, 10)
		}
		return append(text, "-1"...)
	case formula.Name:
		return append(text, s.Spelling(v.Ref)...)
	case formula.Shape, formula.Group:
		if t == formula.Shape && state.Below(v.Ref-1, len(s.Shapes)) {
			return append(text, s.Shapes[v.Ref-1].Name...)
		} else if g := s.GroupOf(v.Ref); t == formula.Group && g != nil {
			return append(text, g.Name...)
		}
		return text
	default:
		return numeral.Append(text, [...]float64{v.Numbers.X, v.Numbers.Y, v.Numbers.Z, v.Numbers.W}[column])
	}
}
