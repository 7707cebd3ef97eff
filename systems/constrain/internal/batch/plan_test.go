package batch

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

func TestNothingThatRunsAtOnceSharesAParticle(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		points, corners := make([]geom.Vec3, 20+r.IntN(2000)), make([][]int32, r.IntN(1500))
		for i := range points {
			points[i] = geom.Vec3{X: float64(i), Y: r.Float64()}
		}
		for i := range corners {
			first := r.IntN(len(points) - 10)
			for _, step := range r.Perm(9)[:2+seed%3] {
				corners[i] = append(corners[i], int32(1+first+step))
			}
			if seed%5 == 0 && i%4 == 0 {
				corners[i][0] = 0 // a hub, with more elements than there are colours
			}
		}
		plan, seen := New(points, corners, 1+r.IntN(600)), make([]bool, len(corners))
		owners := map[[2]int]int{} // by colour and particle: the block
		for number, block := range plan.Blocks {
			for batch := range slices.Chunk(plan.Lanes[block.Start*model.Width:block.End*model.Width], model.Width) {
				inBatch := map[int32]bool{}
				for lane, element := range batch {
					if element < 0 && lane > 0 {
						continue
					}
					for _, corner := range corners[element] {
						key := [2]int{block.Colour, int(corner)}
						if owner, had := owners[key]; inBatch[corner] || had && owner != number || seen[element] {
							t.Fatalf("with seed %d, element %d clashes", seed, element)
						}
						inBatch[corner], owners[key] = true, number
					}
					seen[element] = true
				}
			}
		}
		if slices.Contains(seen, false) {
			t.Fatalf("with seed %d, an element is left out", seed)
		}
	}
}
