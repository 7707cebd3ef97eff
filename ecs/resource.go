package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// resource is state that belongs to no entity: a list of values of one type.
type resource struct {
	*layout
	fixed  int                // its length if that cannot change, or else -1
	bytes  func() []byte      // of its values
	resize func(n int) []byte // sets its length, and returns its bytes
}

// NewResource returns a zero value that is saved, restored and hashed with the
// world. It panics if T holds a pointer or nothing, or if the name is taken.
func NewResource[T any](w *World, name string) *T { return &NewArray[T](w, name, 1)[0] }

// NewArray is NewResource for n values.
func NewArray[T any](w *World, name string, n int) []T {
	values := make([]T, n)
	data := bytesOf(values)
	w.addResource(&resource{layoutOf[T](name), n, func() []byte { return data }, func(int) []byte { return data }})
	return values
}

// NewList is NewResource for a slice that grows and shrinks.
func NewList[T any](w *World, name string) *[]T {
	list := new([]T)
	w.addResource(&resource{layoutOf[T](name), -1, func() []byte { return bytesOf(*list) }, func(n int) []byte {
		*list = slices.Grow((*list)[:0], n)[:n]
		return bytesOf(*list)
	}})
	return list
}

// Resource returns the resource that [NewResource] made under a name, or nil if there is none of that type.
func Resource[T any](w *World, name string) *T {
	for _, r := range w.resources {
		if r.name == name && r.fixed == 1 && r.of == reflect.TypeFor[T]() {
			return (*T)(unsafe.Pointer(unsafe.SliceData(r.bytes())))
		}
	}
	return nil
}

func (w *World) addResource(r *resource) {
	if r.packed == 0 || slices.ContainsFunc(w.resources, func(had *resource) bool { return had.name == r.name }) {
		panic(fmt.Sprintf("ecs: resource %q is empty, or is made twice", r.name))
	}
	w.resources = append(w.resources, r)
}
