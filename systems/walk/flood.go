package walk

import (
	"math"
	"slices"
)

// flood is a breadth-first search over the cells of an atlas.
type flood struct {
	hops       []int32 // by cell: base + its distance, or less than base if it has not been reached
	base, edge int32   // the hops of the first cell, and of the furthest
	queue      []int32
	next       int      // in the queue
	_          [64]byte // keeps workers off each other's cache lines
}

func (f *flood) begin(a *atlas, from int32) {
	if cells := len(a.cells); len(f.hops) < cells || int(f.edge) > math.MaxInt32-cells-1 {
		f.hops, f.queue, f.edge = make([]int32, cells), slices.Grow(f.queue[:0], cells), 0
	}
	f.edge++
	f.base, f.hops[from], f.queue, f.next = f.edge, f.edge, append(f.queue[:0], from), 0
}

// depth returns how many hops it has spread.
func (f *flood) depth() uint32 { return uint32(f.edge - f.base) }

// distance returns the hops to a cell, or more than any depth if it has not been reached.
func (f *flood) distance(cell int32) uint32 { return uint32(f.hops[cell] - f.base) }

// spread reaches all the cells that are one hop further than the last.
func (f *flood) spread(a *atlas) {
	f.edge++
	hops, queue, end := f.hops, f.queue[:cap(f.queue)], len(f.queue)
	base, edge, fours := f.base, f.edge, a.fours
	reach := func(cell int32) {
		if hops[cell] < base {
			hops[cell], queue[end] = edge, cell
			end++
		}
	}
	for _, cell := range f.queue[f.next:] {
		// Unrolled, this takes half the time.
		if four := &fours[cell]; four[0] != none {
			reach(four[0])
			reach(four[1])
			reach(four[2])
			reach(four[3])
			continue
		}
		for _, next := range a.around(cell) {
			reach(next)
		}
	}
	f.queue, f.next = queue[:end], len(f.queue)
}

// compare returns a bit for each neighbour of a cell that has been reached: whether it is nearer the start, or further.
func (f *flood) compare(cell int32, neighbours []int32) (nearer, further uint64) {
	own := f.distance(cell)
	for i, next := range neighbours {
		hops := uint64(f.distance(next))
		nearer |= (hops - uint64(own)) >> 63 << i
		further |= (uint64(own) - hops) >> 63 << i
	}
	return nearer, further
}
