// Package model is the memory that the kernel of package near shares with its generator.
package model

// Four is points, one in each lane.
type Four struct {
	X, Y, Z [4]float64
	Entity  [4]uint64
}

// Search is a question, and each lane's answer.
type Search struct {
	X, Y, Z float64
	Except  uint64

	Least [4]uint64 // the bits of a squared distance, which are in the same order
	Four  [4]uint64 // the first that has it
}
