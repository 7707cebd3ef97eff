// Package disjoint keeps sets of numbers that can be joined.
package disjoint

import "github.com/jostle/jostle/internal/reuse"

// Sets is a forest in which each number holds its parent. The least member names each
// set, so the names do not depend on the order of joining.
type Sets []int32

// New returns the numbers below n, each in a set of its own.
func New(n int) (s Sets) {
	s.Reset(n)
	return s
}

// Reset is New in the memory that s has.
func (s *Sets) Reset(n int) {
	*s = reuse.Resized(*s, n)
	for i := range *s {
		(*s)[i] = int32(i)
	}
}

// Find returns the name of a number's set. It halves the path there (Tarjan and van Leeuwen 1984).
func (s Sets) Find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join makes one set of those of two numbers, and reports whether they were apart.
func (s Sets) Join(a, b int32) bool {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
