package state

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
)

// Variable is a value that users name: one for the scene, or one for each member of a group.
type Variable struct {
	Name  string
	Read  formula.Expr // zero for an entity that lacks it
	Write func(*formula.Context, formula.Value)
}

// Find returns the variable of a name, or nil.
func Find(variables []*Variable, name string) *Variable {
	if i := slices.IndexFunc(variables, func(v *Variable) bool { return v.Name == name }); i >= 0 {
		return variables[i]
	}
	return nil
}

// AddVariable adds a variable of the scene.
func (w *World) AddVariable(name string, t formula.Type) *Variable {
	value := ecs.NewResource[formula.Value](w.World, "variable "+name)
	v := &Variable{
		Name:  name,
		Read:  w.Living(formula.Stored(t, func(*formula.Context) formula.Value { return *value })),
		Write: func(_ *formula.Context, to formula.Value) { *value = to },
	}
	v.Read.Number = func(*formula.Context) float64 { return value.Number() }
	w.Variables = append(w.Variables, v)
	return v
}

// AddVariable gives each member a variable. Groups that have one of the same
// name and type share its column, so an expression can read it from either.
func (g *Group) AddVariable(name string, t formula.Type) *Variable {
	v := &Variable{Name: name, Read: formula.Unknown()}
	label := fmt.Sprintf("variable %s, %v", name, storedAs(t))
	switch v.Read.Type = t; t {
	case formula.Number, formula.Bool, formula.Any:
		read := column(g, v, label, formula.Value.Number)
		v.Read.Number, v.Read.Bool = read, func(ctx *formula.Context) bool { return read(ctx) != 0 }
		v.Read.Numbers = numbersIn(ecs.Register[float64](g.world.World, label))
	case formula.Vector:
		v.Read.Vector = column(g, v, label, formula.Value.Vector)
	case formula.Rotation:
		v.Read.Rotation = column(g, v, label, func(v formula.Value) geom.Quat { return v.Numbers })
	default:
		v.Read.Ref = column(g, v, label, func(v formula.Value) uint64 { return v.Ref })
	}
	v.Read = g.world.Living(v.Read)
	g.Variables = append(g.Variables, v)
	return v
}

// SharesColumn reports whether two variables of one name are stored alike.
func (v *Variable) SharesColumn(other *Variable) bool {
	return storedAs(v.Read.Type) == storedAs(other.Read.Type)
}

// storedAs returns the type of a variable's column.
func storedAs(t formula.Type) formula.Type {
	if t == formula.Bool || t == formula.Any {
		return formula.Number
	}
	return t
}

// column keeps a variable in a column of T, and returns its reader.
func column[T any](g *Group, v *Variable, label string, narrow func(formula.Value) T) func(*formula.Context) T {
	c := ecs.Register[T](g.world.World, label)
	g.Require(c.ID())
	v.Write = func(ctx *formula.Context, to formula.Value) { *c.At(ctx.Table, ctx.Row) = narrow(to) }
	return func(ctx *formula.Context) (value T) {
		if cell := c.At(ctx.Table, ctx.Row); cell != nil {
			return *cell
		}
		return value
	}
}

// numbersIn returns the reader of a block's numbers in a column.
func numbersIn(c ecs.Component[float64]) func(*formula.Block) []float64 {
	return func(b *formula.Block) []float64 {
		if numbers := c.Column(b.Table); numbers != nil {
			return formula.Share(b, numbers)
		}
		clear(b.Scratch[:])
		return b.Scratch[:len(b.Who)]
	}
}

// Living makes a stored entity read as nobody once it is gone.
func (w *World) Living(e formula.Expr) formula.Expr {
	if stored := e.Ref; e.Type == formula.Entity {
		e.Ref = func(ctx *formula.Context) uint64 {
			if ref := stored(ctx); w.Alive(ecs.Entity(ref)) {
				return ref
			}
			return 0
		}
	}
	return e
}
