// Package prefetch asks the cache for memory that is about to be read, so that
// the waits overlap. It is only a hint, and does nothing on targets without assembly.
package prefetch

import "unsafe"

// All asks for each element of a slice.
func All[T any](elements []T) {
	if len(elements) > 0 {
		lines(unsafe.Pointer(&elements[0]), uintptr(len(elements))*unsafe.Sizeof(elements[0]))
	}
}

// One asks for an element, which may be nil.
func One[T any](element *T) {
	if element != nil {
		lines(unsafe.Pointer(element), unsafe.Sizeof(*element))
	}
}
