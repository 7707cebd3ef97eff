package disjoint

import (
	"math/rand/v2"
	"testing"
)

func TestSetsAreThoseOfRelabelling(t *testing.T) {
	var sets Sets
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		labels := make([]int32, 1+random.IntN(40))
		for i := range labels {
			labels[i] = int32(i)
		}
		sets.Reset(len(labels))
		for range labels {
			a, b := random.IntN(len(labels)), random.IntN(len(labels))
			low, high := min(labels[a], labels[b]), max(labels[a], labels[b])
			if apart := sets.Join(int32(a), int32(b)); apart != (low != high) {
				t.Fatalf("joining %d and %d of %v reports %v", a, b, labels, apart)
			}
			for i := range labels {
				if labels[i] == high {
					labels[i] = low
				}
			}
		}
		for i, want := range labels {
			if got := sets.Find(int32(i)); got != want {
				t.Fatalf("%d is in set %d, not %d", i, got, want)
			}
		}
	}
}
