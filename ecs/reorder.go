package ecs

import (
	"slices"
	"unsafe"
)

// Reorder moves what is in row order[i] to row i, so that rows which are used
// together lie together. It panics unless order names every row once, and
// between Defer and Commit.
func (w workings) Reorder(t *Table, order []int32) {
	partners, ok := t.swapsFor(order)
	if w.deferring > 0 || !ok {
		panic("ecs: Reorder needs every row once, and no loop over the rows")
	}
	swap(t.entities, partners)
	for row, e := range t.entities {
		w.slots[e.slot()].row = int32(row)
	}
	for _, id := range t.ids {
		c := &t.columns[id]
		// Moves of a size known to the compiler are several times as fast.
		switch c.size {
		case 0:
		case 16:
			swap(valuesOf[[2]uint64](c.data), partners)
		case 24:
			swap(valuesOf[[3]uint64](c.data), partners)
		case 32:
			swap(valuesOf[[4]uint64](c.data), partners)
		default:
			if c.size%8 == 0 {
				swapWide(valuesOf[uint64](c.data), c.size/8, partners)
			} else {
				swapWide(c.data, c.size, partners)
			}
		}
	}
}

// swapsFor returns, for each row in turn, the row to swap it with to reach an
// order. Swapping needs no second copy of a column. It fails if order is no permutation.
func (t *Table) swapsFor(order []int32) (partners []int32, ok bool) {
	n := t.Len()
	if len(order) != n {
		return nil, false
	}
	both := valuesOf[int32](t.world.scratch(8 * n))
	whereIs, holds := both[:n], both[n:]
	for row := range int32(n) {
		whereIs[row], holds[row] = row, row
	}
	for row, wanted := range order {
		if wanted < 0 || int(wanted) >= n || int(whereIs[wanted]) < row {
			return nil, false
		}
		partner, displaced := whereIs[wanted], holds[row]
		holds[partner], whereIs[displaced] = displaced, partner
		holds[row], whereIs[wanted] = partner, int32(row) // this row is done with, so its place keeps the answer
	}
	return holds, true
}

func swap[T any](values []T, partners []int32) {
	for row, partner := range partners {
		if int(partner) != row {
			values[row], values[partner] = values[partner], values[row]
		}
	}
}

func swapWide[T any](parts []T, width int, partners []int32) {
	for row, partner := range partners {
		if int(partner) == row {
			continue
		}
		a, b := parts[row*width:][:width], parts[int(partner)*width:][:width]
		for i := range a {
			a[i], b[i] = b[i], a[i]
		}
	}
}

func valuesOf[T any](data []byte) []T {
	var one T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(one)))
}

func (w *World) scratch(size int) []byte {
	w.words = slices.Grow(w.words[:0], size/8+1)[:size/8+1]
	return bytesOf(w.words)[:size]
}
