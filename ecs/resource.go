package ecs

import (
	"fmt"
	"slices"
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

func (w *World) addResource(r *resource) {
	if r.packed == 0 || slices.ContainsFunc(w.resources, func(had *resource) bool { return had.name == r.name }) {
		panic(fmt.Sprintf("ecs: resource %q is empty, or is made twice", r.name))
	}
	w.resources = append(w.resources, r)
}
