package radix

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/parallel"
)

func TestAgreesWithAComparisonSort(t *testing.T) {
	pool := parallel.NewPool(3)
	defer pool.Close()
	draw := rand.New(rand.NewPCG(1, 2))
	var s Sorter
	for _, n := range []int{0, 1, few - 1, few, partSize, 3*partSize + 5} {
		for _, largest := range []uint64{0, 5, 1 << 11, 1<<23 - 1, 1<<KeyBits - 1} {
			s.Resize(n)
			for i := range s.Items {
				s.Items[i] = New(draw.Uint64N(largest+1), i)
			}
			wanted := slices.Sorted(slices.Values(s.Items))
			if s.Sort(pool, largest); !slices.Equal(s.Items, wanted) {
				t.Errorf("%d keys up to %d are out of order", n, largest)
			}
		}
	}
}
