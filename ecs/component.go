package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// ID names a component in one world, whatever its type.
type ID uint32

// Component is a typed handle to one of a world's components. It comes from
// [Register], and serves that world alone.
type Component[T any] struct{ id ID }

// Register returns the component of a name, and makes it if it is new. One type
// may serve under many names, and an empty struct makes a tag. It panics if T
// holds a pointer, or if the name has another type.
func Register[T any](w *World, name string) Component[T] {
	if len(w.kinds) == 0 {
		w.kinds = append(w.kinds, &layout{}) // so that no table has the zero Component
	}
	id := slices.IndexFunc(w.kinds[1:], func(l *layout) bool { return l.name == name }) + 1
	if id == 0 {
		id, w.kinds = len(w.kinds), append(w.kinds, layoutOf[T](name))
	}
	if had := w.kinds[id].of; had != reflect.TypeFor[T]() {
		panic(fmt.Sprintf("ecs: component %q is a %v, not a %v", name, had, reflect.TypeFor[T]()))
	}
	return Component[T]{ID(id)}
}

// Components returns the ID that the next new component will have.
func (w workings) Components() int { return max(len(w.kinds), 1) }

// ID returns the handle without its type.
func (c Component[T]) ID() ID { return c.id }

// Column returns the value of each row of a table, or nil if it has no such
// column. The slice is good until the table's rows change.
func (c Component[T]) Column(t *Table) []T {
	if !t.Has(c.id) {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(t.columns[c.id].data))), len(t.entities))
}

// At returns the value in one row, or nil if there is no such row or column.
func (c Component[T]) At(t *Table, row int) *T {
	if t == nil || !t.Has(c.id) || uint(row) >= uint(len(t.entities)) {
		return nil
	}
	var one T
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.columns[c.id].data)), uintptr(row)*unsafe.Sizeof(one)))
}

// Get returns an entity's value, or nil if it is stale or has none.
func (c Component[T]) Get(w *World, e Entity) *T { return c.At(w.Locate(e)) }

// Add gives an entity the component, or a new value for it.
func (c Component[T]) Add(w *World, e Entity, value T) error {
	return w.change(change{op: add, entity: e, component: c.id}, bytesOf([]T{value}))
}

// Remove takes the component from an entity, if it has it.
func (c Component[T]) Remove(w *World, e Entity) error {
	return w.change(change{op: remove, entity: e, component: c.id}, nil)
}
