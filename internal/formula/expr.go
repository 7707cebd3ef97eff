// Package formula checks the types of expressions and compiles them to closures
// that run without allocating. It knows arithmetic; a Scope supplies the world.
package formula

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/random"
)

// Type is the kind of value that an expression has.
type Type uint8

const (
	Any Type = iota // not known until the run, or hidden by an error; it passes for every type
	Number
	Bool
	Vector
	Rotation
	Entity
	Shape
	Group
	Name
)

var typeNames = [...]string{
	Any: "a value", Number: "a number", Bool: "true or false", Vector: "a vector", Rotation: "an orientation",
	Entity: "an entity", Shape: "a shape", Group: "a group", Name: "a 'name'",
}

func (t Type) String() string { return typeNames[t] }

// Context is what an expression is read for. Each goroutine needs its own.
type Context struct {
	Table *ecs.Table // of the entity that it is about, or nil
	Row   int
	Event int // 1 + the place of the event that it is about, or 0

	Moment uint64 // random(), normal() and chance() draw anew when this changes
	Era    uint64 // and a range when this does

	// Key, if not 0, is what Compiler.Key would return. A loop over many
	// entities can set it cheaply, and must clear it when it ends.
	Key random.Key

	// Fault is told when a value is unusable. Reading goes on with a harmless one.
	Fault func(ctx *Context, at diag.Pos, cause string)
}

// Expr is a compiled expression. The closure for its type is set; for Any, all are.
type Expr struct {
	Type     Type
	Constant bool

	Number   func(*Context) float64
	Bool     func(*Context) bool
	Vector   func(*Context) geom.Vec3
	Rotation func(*Context) geom.Quat
	Ref      func(*Context) uint64 // of an entity, shape, group or name; 0 is none

	// These may be set too, to read a whole block at once. Who replaces Number or Bool must clear them.
	Numbers func(*Block) []float64 // of every row, so it must be cheap and never fault
	Sift    Sieve

	Among   uint64          // for an entity, the Ref of its group if that is known
	Choices []string        // for a name, the values that it can take if those are known
	Parts   map[string]Expr // for a place, what it has beside x, y and z

	ends *[2]float64 // for a range between constants, the lower and the higher
}

// Bounds returns the least and the most that a number may be, if it is a constant or a range between two.
func (e *Expr) Bounds() (least, most float64, known bool) {
	switch {
	case e.Constant:
		return e.Number(nil), e.Number(nil), true
	case e.ends != nil:
		return e.ends[0], e.ends[1], true
	}
	return 0, 0, false
}

// OfNumber returns a number's expression.
func OfNumber(f func(*Context) float64) Expr { return Expr{Type: Number, Number: f} }

// OfBool returns a condition's expression.
func OfBool(f func(*Context) bool) Expr { return Expr{Type: Bool, Bool: f} }

// OfVector returns a vector's expression.
func OfVector(f func(*Context) geom.Vec3) Expr { return Expr{Type: Vector, Vector: f} }

// OfRef returns the expression of an entity, shape, group or name.
func OfRef(t Type, f func(*Context) uint64) Expr { return Expr{Type: t, Ref: f} }

// Scope gives names their meaning.
type Scope interface {
	// Name returns what a name, or names joined by dots, stands for.
	Name(name string, at diag.Pos) (Expr, bool)
	// Member returns what a name stands for in another entity.
	Member(entity Expr, name string) (Expr, bool)
	// Function returns the function of a name.
	Function(name string) (Function, bool)
	// Place returns where an entity or a shape is.
	Place(thing Expr) Expr
	// Literal returns what a node means if it is no expression, but such as a shape written in place.
	Literal(n *doc.Node) (Expr, bool)
	// Intern returns the Ref of a 'name'.
	Intern(name string) uint64
	// Names lists what is known, for hints.
	Names() []string
}

// Value holds a value of any type, as plain data.
type Value struct {
	Numbers geom.Quat // a number or truth in X; a vector in X, Y and Z; or an orientation
	Ref     uint64
}

// Scalar returns the value of a number.
func Scalar(x float64) Value { return Value{Numbers: geom.Quat{X: x}} }

// Point returns the value of a vector.
func Point(v geom.Vec3) Value { return Value{Numbers: geom.Quat{X: v.X, Y: v.Y, Z: v.Z}} }

// Number returns the number that v holds.
func (v Value) Number() float64 { return v.Numbers.X }

// Vector returns the vector that v holds.
func (v Value) Vector() geom.Vec3 { return geom.Vec3{X: v.Numbers.X, Y: v.Numbers.Y, Z: v.Numbers.Z} }

// Truth returns 1 for true and 0 for false.
func Truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Value reads the expression, whatever its type.
func (e *Expr) Value(ctx *Context) Value {
	switch e.Type {
	case Any:
		return Value{Numbers: Point(e.Vector(ctx)).Numbers, Ref: e.Ref(ctx)}
	case Number:
		return Scalar(e.Number(ctx))
	case Bool:
		return Scalar(Truth(e.Bool(ctx)))
	case Vector:
		return Point(e.Vector(ctx))
	case Rotation:
		return Value{Numbers: e.Rotation(ctx)}
	}
	return Value{Ref: e.Ref(ctx)}
}

// Stored returns the expression that reads a Value as a type.
func Stored(t Type, read func(*Context) Value) Expr {
	return Expr{
		Type:     t,
		Number:   func(ctx *Context) float64 { return read(ctx).Number() },
		Bool:     func(ctx *Context) bool { return read(ctx).Number() != 0 },
		Vector:   func(ctx *Context) geom.Vec3 { return read(ctx).Vector() },
		Rotation: func(ctx *Context) geom.Quat { return read(ctx).Numbers },
		Ref:      func(ctx *Context) uint64 { return read(ctx).Ref },
	}
}

// Fixed returns a constant.
func Fixed(t Type, v Value) Expr {
	number, vector := v.Number(), v.Vector()
	e := Stored(t, func(*Context) Value { return v })
	e.Constant = true
	e.Number = func(*Context) float64 { return number }
	e.Vector = func(*Context) geom.Vec3 { return vector }
	return e
}

// Unknown returns an expression of any type that reads as zero.
func Unknown() Expr { return Stored(Any, func(*Context) Value { return Value{} }) }
