package ecs

import (
	"slices"
	"unsafe"
)

// Reorder moves what is in row order[i] to row i, so that rows which are used
// together lie together. It panics unless order names every row once, and
// between Defer and Commit.
func (t *Table) Reorder(order []int32) {
	w := t.world
	if w.deferring > 0 || !t.isPermutation(order) {
		panic("ecs: Reorder needs every row once, and no loop over the rows")
	}
	gather(t.entities, order, w.scratch(8*t.Len()))
	for row, e := range t.entities {
		w.slots[e.slot()].row = int32(row)
	}
	for _, id := range t.ids {
		c := &t.columns[id]
		data := c.data[:t.Len()*c.size]
		old := w.scratch(len(data))
		// Moves of a size known to the compiler are several times as fast as copy.
		switch c.size {
		case 0:
		case 8:
			gather(valuesOf[[8]byte](data), order, old)
		case 16:
			gather(valuesOf[[16]byte](data), order, old)
		case 24:
			gather(valuesOf[[24]byte](data), order, old)
		case 32:
			gather(valuesOf[[32]byte](data), order, old)
		default:
			copy(old, data)
			for row, from := range order {
				copy(c.cell(row), old[int(from)*c.size:])
			}
		}
	}
}

func (t *Table) isPermutation(order []int32) bool {
	seen := t.world.scratch(t.Len())
	clear(seen)
	for _, row := range order {
		if row < 0 || int(row) >= len(seen) || seen[row] != 0 {
			return false
		}
		seen[row] = 1
	}
	return len(order) == t.Len()
}

func gather[T any](values []T, order []int32, scratch []byte) {
	old := valuesOf[T](scratch)
	copy(old, values)
	for row, from := range order {
		values[row] = old[from]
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
