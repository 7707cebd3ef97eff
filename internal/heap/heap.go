// Package heap is a priority queue. Unlike container/heap, it neither allocates nor calls through an interface.
package heap

// Heap is a binary heap, with the least key first. The zero value is empty.
type Heap[K float64 | uint64, V any] []Entry[K, V]

// Entry is a value under its key.
type Entry[K float64 | uint64, V any] struct {
	Value V // first, so that an empty one takes no room
	Key   K
}

// Push adds a value.
func (h *Heap[K, V]) Push(key K, value V) {
	*h = append(*h, Entry[K, V]{})
	h.lift(len(*h)-1, Entry[K, V]{value, key})
}

// lift fills a hole with an entry, or with a parent whose key is greater.
func (h Heap[K, V]) lift(hole int, e Entry[K, V]) {
	for ; hole > 0 && e.Key < h[(hole-1)/2].Key; hole = (hole - 1) / 2 {
		h[hole] = h[(hole-1)/2]
	}
	h[hole] = e
}

// Pop removes the entry with the least key. The hole goes straight to the bottom, where the last entry mostly belongs (Floyd 1964).
func (h *Heap[K, V]) Pop() (K, V) {
	all, last, hole := *h, len(*h)-1, 0
	least := all[0]
	for child := 1; child < last; hole, child = child, 2*child+1 {
		if child+1 < last && all[child+1].Key < all[child].Key {
			child++
		}
		all[hole] = all[child]
	}
	all.lift(hole, all[last])
	*h = all[:last]
	return least.Key, least.Value
}
