// Package numeral writes numbers as text that is the same on every machine.
package numeral

import (
	"math"
	"strconv"
)

// Append appends the shortest text that reads back as x, with an exponent only for the very large and very small.
func Append(text []byte, x float64) []byte {
	if x == 0 {
		return append(text, '0') // and not -0
	}
	if size := math.Abs(x); size < 1e-6 || size >= 1e21 {
		return strconv.AppendFloat(text, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, x, 'f', -1, 64)
}
