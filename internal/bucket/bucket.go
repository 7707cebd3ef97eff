// Package bucket sorts items into numbered lists, by counting.
package bucket

import "github.com/jostle/jostle/internal/reuse"

// Lists is lists that lie end to end. The zero value is ready to be filled.
type Lists[T any] struct {
	Items  []T // list by list
	starts []int32
}

// Fill makes n lists, in the memory of the last. It calls each twice, which must put the same
// items both times. They keep their order within a list.
func (l *Lists[T]) Fill(n int, each func(put func(list int, item T))) {
	// The counts start two places late, and filling moves them back one.
	starts := reuse.Zeroed(l.starts, n+2)
	each(func(list int, _ T) { starts[list+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := reuse.Resized(l.Items, int(starts[n+1]))
	each(func(list int, item T) {
		items[starts[list+1]] = item
		starts[list+1]++
	})
	l.Items, l.starts = items, starts
}

// Of returns one list.
func (l *Lists[T]) Of(list int) []T { return l.Items[l.starts[list]:l.starts[list+1]] }

// Run returns the lists from first to last, as one.
func (l *Lists[T]) Run(first, last int) []T { return l.Items[l.starts[first]:l.starts[last+1]] }
