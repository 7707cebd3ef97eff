// Package fused breaks the rules, to show that their tests can fail.
package fused

import "math"

func Slip(a, b, c float64) float64 { return a*b + math.Sin(c) }
