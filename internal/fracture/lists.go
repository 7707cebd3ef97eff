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

// resized returns a slice of length n, in the memory of s if that is enough.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// sets is a disjoint-set forest in which the least member names each set.
type sets []int32

func (s *sets) reset(n int) {
	*s = resized(*s, n)
	for i := range *s {
		(*s)[i] = int32(i)
	}
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// join reports whether a and b were apart.
func (s sets) join(a, b int32) bool {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
