package stash

import (
	"math"
	"reflect"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

// Reader turns bytes into values.
type Reader struct {
	// Fetch returns the bytes of an asset.
	Fetch func(number int) ([]byte, error)
	// Adopt is given a pointer to each asset once it is read, to check it and work out what is not stored.
	Adopt func(asset any) error

	memory[int, reflect.Value]
}

// Read fills in the zero value that a pointer points to. It skips fields that the value lacks.
func (r *Reader) Read(data []byte, pointer any) error {
	in, v := &wire.Reader{Rest: data}, reflect.ValueOf(pointer).Elem()
	if s := readShape(in, 0); in.Err == nil {
		r.decoder(in, s, v.Type())(v)
	}
	in.Require(len(in.Rest) == 0)
	return in.Err
}

// Asset returns the one of a number, or nil for 0.
func Asset[T any](r *Reader, number int) (*T, error) {
	v, err := r.asset(number, reflect.TypeFor[*T]())
	if err != nil {
		return nil, err
	}
	return v.Interface().(*T), nil
}

// asset cannot go round a cycle, since no stored type holds itself.
func (r *Reader) asset(number int, t reflect.Type) (reflect.Value, error) {
	if number == 0 {
		return reflect.Zero(t), nil
	}
	if v, known := r.get(number); known && v.Type() == t {
		return v, nil
	}
	v := reflect.New(t.Elem())
	data, err := r.Fetch(number)
	if err == nil {
		err = r.Read(data, v.Interface())
	}
	if err == nil {
		err = r.Adopt(v.Interface())
	}
	if err == nil {
		r.put(number, v)
	}
	return v, err
}

// decoder returns what reads data of a shape into a value of a type.
func (r *Reader) decoder(in *wire.Reader, s shape, t reflect.Type) func(reflect.Value) {
	if !in.Require(s.code == codeOf(t)) {
		return func(reflect.Value) {}
	}
	switch s.code {
	case truth:
		return func(v reflect.Value) { v.SetBool(in.Fixed(1) != 0) }
	case signed:
		return func(v reflect.Value) { x := in.Int(); v.SetInt(x); in.Require(v.Int() == x) }
	case unsigned:
		return func(v reflect.Value) { x := in.Uint(); v.SetUint(x); in.Require(v.Uint() == x) }
	case single:
		return func(v reflect.Value) { v.SetFloat(float64(math.Float32frombits(uint32(in.Fixed(4))))) }
	case double:
		return func(v reflect.Value) { v.SetFloat(math.Float64frombits(in.Fixed(8))) }
	case text:
		if t.Kind() == reflect.String {
			return func(v reflect.Value) { v.SetString(string(in.Bytes())) }
		}
		return func(v reflect.Value) { v.SetBytes(append([]byte(nil), in.Bytes()...)) }
	case asset:
		return func(v reflect.Value) {
			pointer, err := r.asset(in.UpTo(math.MaxInt32), t)
			v.Set(pointer)
			in.Fail(err)
		}
	case list:
		return r.listDecoder(in, s, t)
	}
	return r.recordDecoder(in, s, t)
}

func (r *Reader) listDecoder(in *wire.Reader, s shape, t reflect.Type) func(reflect.Value) {
	const swelling = 64 // the most bytes of memory for one of data
	item := r.decoder(in, s.parts[0], t.Elem())
	return func(v reflect.Value) {
		n := in.Count()
		if t.Kind() == reflect.Array {
			in.Require(n == t.Len())
		} else if n > 0 && in.Require(n*int(t.Elem().Size()) <= swelling*len(in.Rest)) {
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for i := 0; i < n && in.Err == nil; i++ {
			item(v.Index(i))
		}
	}
}

func (r *Reader) recordDecoder(in *wire.Reader, s shape, t reflect.Type) func(reflect.Value) {
	var steps []func(reflect.Value)
	fields := stored(t)
	for _, part := range s.parts {
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Name == part.name })
		if i < 0 {
			steps = append(steps, func(reflect.Value) { skip(in, part) })
			continue
		}
		place, field := fields[i].Index[0], r.decoder(in, part, fields[i].Type)
		steps = append(steps, func(v reflect.Value) { field(v.Field(place)) })
	}
	return func(v reflect.Value) {
		for _, step := range steps {
			step(v)
		}
	}
}

func skip(in *wire.Reader, s shape) {
	switch s.code {
	case single:
		in.Take(4)
	case double:
		in.Take(8)
	case text:
		in.Bytes()
	case list:
		for n := in.Count(); n > 0 && in.Err == nil; n-- {
			skip(in, s.parts[0])
		}
	case record:
		for _, part := range s.parts {
			skip(in, part)
		}
	default:
		in.Uint()
	}
}
