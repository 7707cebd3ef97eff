// Package f32 is the arithmetic of plain kernels. Each function gives the bits of its namesake in package avx.
package f32

import "math"

func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Greater is max as the processor has it: b, unless a is greater.
func Greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Lesser is b, unless a is less.
func Lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
