package fracture

import "iter"

// pair is two numbers that sort by the first and then the second.
type pair uint64

func pairOf(first, second int32) pair { return pair(first)<<32 | pair(second) }
func (p pair) first() int32           { return int32(p >> 32) }
func (p pair) second() int32          { return int32(p) }

func sameFirst(a, b pair) bool { return a.first() == b.first() }

// runs yields each stretch of a list whose items are alike.
func runs[T any](list []T, alike func(a, b T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for len(list) > 0 {
			n := 1
			for n < len(list) && alike(list[0], list[n]) {
				n++
			}
			if !yield(list[:n]) {
				return
			}
			list = list[n:]
		}
	}
}
