package sparse

import (
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestSolveUndoesTheProduct(t *testing.T) {
	var s System
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 0))
		vector := func() geom.Vec3 { return geom.Vec3{X: r.Float64() - 0.5, Y: r.Float64() - 0.5, Z: r.Float64() - 0.5} }
		nodes := int32(2 + r.IntN(30))
		var pairs [][2]int32
		for range r.IntN(60) {
			a := r.Int32N(nodes)
			pairs = append(pairs, [2]int32{a, (a + 1 + r.Int32N(nodes-1)) % nodes})
		}
		p, want := NewPattern(int(nodes), pairs, 32), make([]geom.Vec3, nodes)
		s.Reset(p)
		for i := range want {
			want[i], s.Diagonal[i] = vector(), Axial(vector().Unit(), 50, 100)
			s.Right[i] = s.Diagonal[i].Apply(want[i])
		}
		for _, pair := range pairs {
			a, b, block := pair[0], pair[1], Mat{vector(), vector(), vector()}
			s.Couple(p.Link(a, b), &block, 1)
			s.Right[a], s.Right[b] = s.Right[a].Add(block.Apply(want[b])), s.Right[b].Add(block.mix(want[a]))
		}
		s.Solve(p)
		for i, x := range s.Right {
			if !(x.Sub(want[i]).Len() < 1e-12) {
				t.Fatalf("with seed %d, node %d is %v, not %v", seed, i, x, want[i])
			}
		}
	}
}

func TestATreeFillsNothingInAndACliqueIsRefused(t *testing.T) {
	var tree, clique [][2]int32
	for i := int32(1); i < 1000; i++ {
		tree, clique = append(tree, [2]int32{i, (i - 1) / 3}), append(clique, [2]int32{i / 10 % 10, i % 10})
	}
	if p := NewPattern(1000, tree, 1); p == nil || len(p.later) != len(tree) {
		t.Error("a tree needs more links than it has")
	}
	if NewPattern(10, clique, 8) != nil {
		t.Error("each node of this has nine neighbours")
	}
}
