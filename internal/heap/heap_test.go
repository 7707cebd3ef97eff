package heap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestItPopsWhatASortedListWould(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		var h Heap[uint64, uint64]
		var keys []uint64
		for step := 0; step < 500 || len(keys) > 0; step++ {
			if len(keys) == 0 || step < 500 && r.IntN(3) > 0 {
				key := r.Uint64N(60)
				h.Push(key, ^key)
				keys = append(keys, key)
				continue
			}
			slices.Sort(keys)
			if key, value := h.Pop(); key != keys[0] || value != ^key || len(h) != len(keys)-1 {
				t.Fatalf("with seed %d, it pops %d with the value of %d, and not %d", seed, key, ^value, keys[0])
			}
			keys = keys[1:]
		}
	}
}
