// Package model lays out what the pressing kernel works on, for both it and its generator.
package model

import "github.com/jostle/jostle/internal/f32"

// Width is how many vertices are pressed at once.
const Width = 8

const (
	Flat    = 1e-12 // m; a lesser depth is 0
	FarSide = -0.5  // the cosine between normals, past which a vertex is on the other side of a thin part
)

// Cosine is the series of cos(πs/2) in s², highest power first. Its square is right to 1e-6.
var Cosine = [...]float32{-2.52020424e-5, 9.19260275e-4, -2.08634808e-2, 2.53669508e-1, -1.23370055, 1}

// Vec is a vector for each vertex of a block.
type Vec struct{ X, Y, Z [Width]float32 }

// Block is some vertices, from the least corner of their tile.
type Block struct{ At, Normal Vec }

// Stroke is a track, seen from a tile.
type Stroke struct {
	From, Step, Normal f32.Vec
	Radius             float32
	PerStep, PerReach  float32 // 1 over the squares of the step and of twice the radius
	Decay              float32 // of the tile's depths, since they were last right
}
