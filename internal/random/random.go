// Package random draws numbers by hashing, so that a draw depends on what it is
// for and never on how many came before it.
package random

import (
	"math"

	"github.com/zeebo/xxh3"

	"github.com/jostle/jostle/components/geom"
)

// Key names one draw. Build it from the seed, the group, the index, the tick and the purpose.
type Key uint64

// Named returns the key of a name or a purpose.
func Named(name string) Key { return Key(xxh3.HashString(name)) }

// With returns a key that depends on every bit of k and n, by SplitMix64's mixer (Steele et al. 2014).
func (k Key) With(n uint64) Key {
	x := uint64(k) + (n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Key(x ^ x>>31)
}

// For returns k's key for a purpose.
func (k Key) For(purpose Key) Key { return k.With(uint64(purpose)) }

// Unit returns a number in [0, 1).
func (k Key) Unit() float64 { return float64(float64(int64(k>>11)) / (1 << 53)) }

// Between returns a number between low and high.
func (k Key) Between(low, high float64) float64 { return geom.Lerp(low, high, k.Unit()) }

// Below returns a whole number in [0, n), for n under 2³².
func (k Key) Below(n int) int { return int(uint64(k>>32) * uint64(n) >> 32) }

// Normal returns a number of mean 0 and deviation 1 (Box and Muller 1958).
func (k Key) Normal() float64 {
	return float64(math.Sqrt(-2*geom.Log(1-k.Unit())) * geom.Cos(k.With(0).Between(0, 2*math.Pi)))
}
