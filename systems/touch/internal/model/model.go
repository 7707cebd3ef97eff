// Package model lays out what the sifting kernel works on, for both it and its generator.
package model

import "github.com/jostle/jostle/internal/f32"

// Width is how many balls are sifted at once.
const Width = 8

// Tiny keeps balls that move alike from dividing by zero.
const Tiny = 1e-30

// Ball is a sphere that moves evenly, and holds a piece for the rest of the spell.
type Ball struct {
	From, Pace f32.Vec // at a time it is at From + Pace·time
	Rest       f32.Vec // where it was made
	Radius     float32 // far below zero if it meets nothing
}

// Vec is a vector for each ball of a block.
type Vec struct{ X, Y, Z [Width]float32 }

// Block is some balls, a field at a time.
type Block struct {
	From, Pace, Rest Vec
	Radius           [Width]float32
}

// Query asks which balls meet one, between two times.
type Query struct {
	Ball
	Now, End float32
	// They must also come this much nearer than they are at rest, as a ratio of squares.
	Nearer float32
}

// Put sets one lane.
func (v *Vec) Put(lane int, to f32.Vec) { v.X[lane], v.Y[lane], v.Z[lane] = to.X, to.Y, to.Z }

// Get returns one lane.
func (v *Vec) Get(lane int) f32.Vec { return f32.Vec{X: v.X[lane], Y: v.Y[lane], Z: v.Z[lane]} }
