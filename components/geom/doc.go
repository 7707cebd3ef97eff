// Package geom holds vectors, rotations, meshes and elementary functions whose
// results have the same bits on every architecture.
//
// Two things break that promise in ordinary Go. The compiler may fuse a*b + c
// into one instruction that rounds once, so every product here is rounded by an
// explicit conversion, float64(a*b). And the standard library's transcendental
// functions differ between targets, so this package has its own.
//
// Y is up, lengths are metres and angles are radians.
package geom
