package ecs

import (
	"iter"
	"reflect"
	"unsafe"
)

// Inspect yields the name of each of an entity's components, with a copy of its value. It is for tools, and is slow.
func (w workings) Inspect(e Entity) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		t, row := w.Locate(e)
		if t == nil {
			return
		}
		for _, id := range t.ids {
			if kind := w.kinds[id]; !yield(kind.name, kind.copyOf(t.columns[id].cell(row), 1).Index(0).Interface()) {
				return
			}
		}
	}
}

// Resources yields the name of each resource, with a copy of its values as a slice.
func (w workings) Resources() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, r := range w.resources {
			if !yield(r.name, r.copyOf(r.bytes(), len(r.bytes())/r.size).Interface()) {
				return
			}
		}
	}
}

// copyOf returns a slice of the n values that some bytes hold.
func (l *layout) copyOf(values []byte, n int) reflect.Value {
	list := reflect.MakeSlice(reflect.SliceOf(l.of), n, n)
	copy(unsafe.Slice((*byte)(list.UnsafePointer()), len(values)), values)
	return list
}
