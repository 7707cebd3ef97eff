package place

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestSlotsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 {
		return geom.Vec3{X: float64(r.IntN(20)), Y: float64(r.IntN(3)), Z: float64(r.IntN(20))}
	}
	for _, n := range []int{1, 2, 3, 10, 257} {
		points := make([]geom.Vec3, n)
		for i := range points {
			points[i] = point()
		}
		s, held := newSlots(points, make([]seat, n)), make([]bool, n)
		for range 2000 {
			from, free, least, leastFree := point(), int32(0), math.Inf(1), math.Inf(1)
			for i, p := range s.points {
				if least = min(least, p.Sub(from).Len()); !held[i] {
					free, leastFree = free+1, min(leastFree, p.Sub(from).Len())
				}
			}
			if s.free() != free || s.nearest(from).Sub(from).Len() != least {
				t.Fatalf("of %d, %d are free and not %d, or %v is not the nearest to %v", n, s.free(), free, s.nearest(from), from)
			}
			if slot := int32(r.IntN(n)); held[slot] && r.IntN(2) == 0 {
				s.mark(slot, +1)
				held[slot] = false
			} else if free > 0 {
				slot = s.take(from)
				if held[slot] || s.points[slot].Sub(from).Len() != leastFree {
					t.Fatalf("of %d, %v is not the nearest free one to %v", n, s.points[slot], from)
				}
				held[slot] = true
			}
		}
	}
}
