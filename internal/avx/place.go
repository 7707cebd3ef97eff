package avx

import (
	"reflect"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Place is a Go value in memory.
type Place struct {
	Of reflect.Type
	At operand.Mem
}

// At returns the T to which a register points.
func At[T any](base reg.Register) Place { return Place{reflect.TypeFor[T](), operand.Mem{Base: base}} }

// Field returns a field of a struct.
func (p Place) Field(name string) Place {
	f, ok := p.Of.FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	for _, i := range f.Index { // through any embedded structs
		p = Place{p.Of.Field(i).Type, p.At.Offset(int(p.Of.Field(i).Offset))}
	}
	return p
}

// Item returns an item of an array.
func (p Place) Item(i int) Place { return Place{p.Of.Elem(), p.At.Offset(i * int(p.Of.Elem().Size()))} }

// Get returns a field: lane by lane if it is an array, or else the same in every lane.
func (p Place) Get(name string) Lanes {
	f := p.Field(name)
	if f.Of.Kind() != reflect.Array {
		return Lanes{f.At}.Unary(build.VBROADCASTSS)
	}
	return Lanes{f.At}
}

// Vec returns the fields X, Y and Z.
func (p Place) Vec() Vec { return Vec{p.Get("X"), p.Get("Y"), p.Get("Z")} }
