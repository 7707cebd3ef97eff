package stash

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/jostle/jostle/internal/wire"
)

// Writer turns values into bytes. The zero value is ready.
type Writer struct {
	// New is the assets that have been numbered and not yet taken away, in order.
	New [][]byte

	memory[any, int]
	made   int
	shapes map[reflect.Type][]byte
	fields map[reflect.Type][]reflect.StructField
}

// Append appends the value that a pointer points to.
func (w *Writer) Append(out []byte, pointer any) []byte {
	if w.shapes == nil {
		w.shapes, w.fields = map[reflect.Type][]byte{}, map[reflect.Type][]reflect.StructField{}
	}
	v := reflect.ValueOf(pointer).Elem()
	if w.shapes[v.Type()] == nil {
		w.shapes[v.Type()] = appendShape(nil, v.Type())
	}
	return w.data(append(out, w.shapes[v.Type()]...), v)
}

// Number returns an asset's, or 0 for a nil pointer.
func (w *Writer) Number(pointer any) int {
	number, known := w.get(pointer)
	if known || reflect.ValueOf(pointer).IsNil() {
		return number
	}
	data := w.Append(nil, pointer) // which numbers the assets within it
	w.made, w.New = w.made+1, append(w.New, data)
	w.put(pointer, w.made)
	return w.made
}

func (w *Writer) data(out []byte, v reflect.Value) []byte {
	switch t := v.Type(); codeOf(t) {
	case truth:
		if v.Bool() {
			return append(out, 1)
		}
		return append(out, 0)
	case signed:
		return binary.AppendVarint(out, v.Int())
	case unsigned:
		return binary.AppendUvarint(out, v.Uint())
	case single:
		return binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(v.Float())))
	case double:
		return binary.LittleEndian.AppendUint64(out, math.Float64bits(v.Float()))
	case text:
		if t.Kind() == reflect.String {
			return wire.AppendBytes(out, v.String())
		}
		return wire.AppendBytes(out, v.Bytes())
	case asset:
		return wire.AppendCount(out, w.Number(v.Interface()))
	case list:
		out = wire.AppendCount(out, v.Len())
		for i := range v.Len() {
			out = w.data(out, v.Index(i))
		}
	case record:
		fields := w.fields[t]
		if fields == nil {
			fields = stored(t)
			w.fields[t] = fields
		}
		for i := range fields {
			out = w.data(out, v.Field(fields[i].Index[0]))
		}
	}
	return out
}
