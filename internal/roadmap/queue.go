package roadmap

import (
	"math"

	"github.com/jostle/jostle/internal/heap"
)

// queue is a heap of nodes. Each key has the node's number below its bits, so ties go the same way everywhere.
type queue []heap.Entry[uint64, struct{}]

func (q *queue) push(key float32, node int32) {
	(*heap.Heap[uint64, struct{}])(q).Push(uint64(math.Float32bits(key))<<32|uint64(uint32(node)), struct{}{})
}

func (q *queue) pop() (key float32, node int32) {
	least, _ := (*heap.Heap[uint64, struct{}])(q).Pop()
	return math.Float32frombits(uint32(least >> 32)), int32(uint32(least))
}
