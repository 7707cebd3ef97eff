//go:build js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"syscall/js"
	"unsafe"

	"github.com/jostle/jostle/cmd/internal/host"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// request holds the arguments of every method.
type request struct {
	Name, In             string
	Entity               ecs.Entity
	Value                value
	With                 map[string]value
	At, From, To         geom.Vec3
	Number               float64
	Count, X, Y, Columns int
	Audience             host.Audience
	Among                host.Among
	Set, Files, Kinds    []string

	arrays [][]byte
}

func (r *request) load() (*world, error) {
	o := host.Options{Threads: 1, Set: r.Set, Files: map[string][]byte{}}
	for i, name := range r.Files {
		o.Files[name] = r.arrays[i]
	}
	w, err := host.Load(r.Name, o)
	return &world{World: w}, err
}

func (r *request) keys() worlds.Keys {
	keys := worlds.Keys{}
	for name, v := range r.With {
		keys[name] = v.any
	}
	return keys
}

func (r *request) kinds() (only []worlds.EventKind, err error) {
	for _, name := range r.Kinds {
		kind := worlds.Spawned
		for ; kind.String() != name; kind++ {
			if kind == worlds.Struck { // the last
				return nil, fmt.Errorf("there is no kind of event %q", name)
			}
		}
		only = append(only, kind)
	}
	return only, nil
}

// value is a number, a bool, a string, {entity}, {x, y, z} or {x, y, z, w}.
type value struct{ any }

func (v *value) UnmarshalJSON(text []byte) error {
	if text[0] != '{' && text[0] != '[' {
		return json.Unmarshal(text, &v.any)
	}
	var o struct {
		Entity     *ecs.Entity
		X, Y, Z, W *float64
	}
	switch err := json.Unmarshal(text, &o); {
	case err == nil && o.Entity != nil:
		v.any = *o.Entity
	case err != nil || o.X == nil || o.Y == nil || o.Z == nil:
		return errors.New("a value must be a number, a boolean, a string, an entity, {x, y, z} or {x, y, z, w}")
	case o.W != nil:
		v.any = geom.Quat{X: *o.X, Y: *o.Y, Z: *o.Z, W: *o.W}
	default:
		v.any = geom.Vec3{X: *o.X, Y: *o.Y, Z: *o.Z}
	}
	return nil
}

// itemsOf reads the bytes of a typed array as its items.
func itemsOf[T any](data []byte) []T {
	var item T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data))/unsafe.Sizeof(item))
}

// bufferOf copies items, which hold no pointers, to an ArrayBuffer.
func bufferOf[T any](items []T) js.Value {
	var item T
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), uintptr(len(items))*unsafe.Sizeof(item))
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array.Get("buffer")
}
