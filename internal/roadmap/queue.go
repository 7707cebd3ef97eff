package roadmap

import "math"

// queue is a binary heap of nodes. Each entry is the bits of a key above a node's number, so ties go the same way everywhere.
type queue []uint64

func (q *queue) push(key float32, node int32) {
	entry := uint64(math.Float32bits(key))<<32 | uint64(uint32(node))
	h := append(*q, entry)
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2] > entry; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *q = entry, h
}

func (q *queue) pop() (key float32, node int32) {
	h := *q
	least, last := h[0], h[len(h)-1]
	h = h[:len(h)-1]
	i := 0
	for child := 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if last <= h[child] {
			break
		}
		h[i] = h[child]
	}
	if *q = h; len(h) > 0 {
		h[i] = last
	}
	return math.Float32frombits(uint32(least >> 32)), int32(uint32(least))
}
