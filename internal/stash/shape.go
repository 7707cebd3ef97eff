// Package stash stores plain Go values by the names of their fields, so that they can be read
// after fields have been added, dropped or reordered. What a pointer points to is an asset:
// it never changes, is stored once and apart, and is known by a number from 1.
//
// A value is its shape and then its data. Unlike encoding/gob, it keeps what is shared shared,
// and allocates nothing on the word of a length.
package stash

import (
	"fmt"
	"reflect"

	"github.com/jostle/jostle/internal/wire"
)

// The first byte of each shape, and what its data is.
const (
	truth    = 'b' // a byte
	signed   = 'i' // a zigzag varint
	unsigned = 'u' // a varint
	single   = 'f' // 4 bytes
	double   = 'd' // 8 bytes
	text     = 's' // a length, and bytes
	asset    = '*' // its number, or 0 for nil
	list     = '[' // the items' shape follows; a length, and each item
	record   = '{' // a count follows, and each field's name and shape; each field
)

const maxDepth = 16

type shape struct {
	code  byte
	name  string  // if it is a field
	parts []shape // a list's item, or a record's fields
}

func codeOf(t reflect.Type) byte {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return truth
	case kind >= reflect.Int && kind <= reflect.Int64:
		return signed
	case kind >= reflect.Uint && kind <= reflect.Uint64:
		return unsigned
	case kind == reflect.Float32:
		return single
	case kind == reflect.Float64:
		return double
	case kind == reflect.String || kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return text
	case kind == reflect.Pointer:
		return asset
	case kind == reflect.Slice || kind == reflect.Array:
		return list
	case kind == reflect.Struct:
		return record
	}
	panic(fmt.Sprintf("stash: a %v is not plain data", t))
}

// stored returns a struct's exported fields.
func stored(t reflect.Type) (fields []reflect.StructField) {
	for f := range t.Fields() {
		if f.IsExported() {
			fields = append(fields, f)
		}
	}
	return fields
}

func appendShape(out []byte, t reflect.Type) []byte {
	switch out = append(out, codeOf(t)); codeOf(t) {
	case list:
		return appendShape(out, t.Elem())
	case record:
		out = wire.AppendCount(out, len(stored(t)))
		for _, f := range stored(t) {
			out = appendShape(wire.AppendBytes(out, f.Name), f.Type)
		}
	}
	return out
}

func readShape(in *wire.Reader, depth int) shape {
	s := shape{code: byte(in.Fixed(1))}
	if !in.Require(depth < maxDepth) {
		return s
	}
	switch s.code {
	case truth, signed, unsigned, single, double, text, asset:
	case list:
		s.parts = []shape{readShape(in, depth+1)}
	case record:
		for n := in.Count(); n > 0 && in.Err == nil; n-- {
			name := string(in.Bytes())
			s.parts = append(s.parts, readShape(in, depth+1))
			s.parts[len(s.parts)-1].name = name
		}
		in.Require(len(s.parts) > 0) // so that every value takes a byte
	default:
		in.Require(false)
	}
	return s
}

// memory is a map that forgets what has not been used for a while.
type memory[K comparable, V any] struct{ recent, older map[K]V }

func (m *memory[K, V]) get(key K) (value V, ok bool) {
	if value, ok = m.recent[key]; !ok {
		if value, ok = m.older[key]; ok {
			m.put(key, value)
		}
	}
	return value, ok
}

func (m *memory[K, V]) put(key K, value V) {
	if m.recent == nil {
		m.recent = map[K]V{}
	}
	m.recent[key] = value
}

// Forget drops the assets that have not been used since it was last called, so that memory does not grow with a run.
func (m *memory[K, V]) Forget() {
	clear(m.older)
	m.recent, m.older = m.older, m.recent
}
