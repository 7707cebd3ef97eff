// Package radix sorts millions of integer keys a tick, in parallel and without allocating.
package radix

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
)

// An Item is a key of up to KeyBits, above the index of what it stands for.
type Item uint64

const (
	KeyBits   = 40
	IndexBits = 64 - KeyBits

	digitBits = 11      // the counts then fit the first-level cache
	partSize  = 1 << 14 // items
	few       = 256     // below this many, clearing the counts costs more than comparing
)

// New returns the item of a key and an index.
func New(key uint64, index int) Item { return Item(key<<IndexBits | uint64(index)) }

// Key returns what the item is sorted by.
func (i Item) Key() uint64 { return uint64(i >> IndexBits) }

// Index returns what the item stands for.
func (i Item) Index() int { return int(i & (1<<IndexBits - 1)) }

// Sorter holds items and the scratch for sorting them. The zero value is ready.
type Sorter struct {
	Items []Item

	spare          []Item
	counts         [][1 << digitBits]int32 // by part and digit
	shift          int
	mask           Item
	count, scatter func(worker, part int)
}

// Resize makes Items that long, with any contents.
func (s *Sorter) Resize(n int) { s.Items = reuse.Resized(s.Items, n) }

// Sort orders the items, whose keys are at most largest and whose indexes rise.
// Equal keys keep their order. The pool may be nil.
func (s *Sorter) Sort(pool *parallel.Pool, largest uint64) {
	n := len(s.Items)
	if n < few {
		slices.Sort(s.Items)
		return
	}
	if s.count == nil {
		s.count, s.scatter = s.countPart, s.scatterPart
	}
	parts := (n + partSize - 1) / partSize
	s.spare, s.counts = reuse.Resized(s.spare, n), reuse.Resized(s.counts, parts)
	keyBits := bits.Len64(largest | 1)
	passes := (keyBits + digitBits - 1) / digitBits
	width := (keyBits + passes - 1) / passes
	for pass := range passes {
		s.shift, s.mask = IndexBits+pass*width, 1<<width-1
		pool.Run(parts, s.count)
		start := int32(0)
		for digit := range s.mask + 1 {
			for part := range s.counts {
				count := &s.counts[part][digit]
				*count, start = start, start+*count
			}
		}
		pool.Run(parts, s.scatter)
		s.Items, s.spare = s.spare, s.Items
	}
}

func (s *Sorter) part(part int) []Item {
	return s.Items[part*partSize : min(len(s.Items), (part+1)*partSize)]
}

func (s *Sorter) countPart(_, part int) {
	counts, shift, mask := &s.counts[part], s.shift&63, s.mask&(1<<digitBits-1)
	clear(counts[:mask+1])
	for _, item := range s.part(part) {
		counts[item>>shift&mask]++
	}
}

func (s *Sorter) scatterPart(_, part int) {
	starts, out, shift, mask := &s.counts[part], s.spare, s.shift&63, s.mask&(1<<digitBits-1)
	for _, item := range s.part(part) {
		start := &starts[item>>shift&mask]
		out[*start] = item
		*start++
	}
}
