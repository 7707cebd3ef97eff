// Package reuse sizes scratch slices in the memory that they have, so that a steady tick allocates nothing.
package reuse

// Resized returns scratch of a length, with any contents.
func Resized[T any](scratch []T, n int) []T {
	if n > cap(scratch) {
		return make([]T, n, max(n, cap(scratch)*3/2))
	}
	return scratch[:n]
}

// Zeroed returns scratch of a length, with every item zero.
func Zeroed[T any](scratch []T, n int) []T {
	scratch = Resized(scratch, n)
	clear(scratch)
	return scratch
}
