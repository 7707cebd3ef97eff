//go:build amd64 && !purego

package prefetch

import "unsafe"

// lines asks for each cache line that some bytes lie in.
//
//go:noescape
func lines(first unsafe.Pointer, bytes uintptr)
