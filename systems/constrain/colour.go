package constrain

import (
	"math"
	"math/bits"
)

// recolour sorts the loose knots so that those of one colour share no particle.
func (s *System) recolour() {
	for i := range s.colours {
		s.colours[i] = s.colours[i][:0]
	}
	for _, k := range s.loose {
		var used uint64
		for _, slot := range k.slots() {
			used |= s.marks[slot]
		}
		if k.solid != 0 {
			used = math.MaxUint64
		}
		colour := bits.TrailingZeros64(^used)
		for _, slot := range k.slots() {
			s.marks[slot] |= 1 << colour
		}
		s.colours[colour] = append(s.colours[colour], k)
	}
	for _, k := range s.loose {
		for _, slot := range k.slots() {
			s.marks[slot] = 0
		}
	}
}

// slots returns the particles that it moves, with repeats.
func (k *knot) slots() [4]int32 {
	if c := &k.Spot.Corners; k.bond.Other != nil {
		return [4]int32{k.Point, c[0], c[1], c[2]}
	}
	return [4]int32{k.Point, k.Point, k.Point, k.Point}
}
