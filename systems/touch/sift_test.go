package touch

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

func TestSiftingIsTheSameInAssembly(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(1, 2)), 0
	vec := func() f32.Vec { return f32.Vec{X: random.Float32(), Y: random.Float32(), Z: random.Float32()} }
	for trial := range 900 {
		blocks := make([]model.Block, trial%9)
		for i := range len(blocks) * model.Width {
			b, lane := &blocks[i/model.Width], i%model.Width
			b.From.Put(lane, vec())
			b.Pace.Put(lane, vec().Scale(float32(i%3)))
			b.Rest.Put(lane, vec())
			b.Radius[lane] = random.Float32() - 0.3
		}
		q := model.Query{Ball: model.Ball{From: vec(), Pace: vec().Scale(float32(trial % 2)), Rest: vec(), Radius: 0.2}, Now: 0.1, End: 1, Nearer: 2}
		want := siftPlain(blocks, &q)
		if hits += bits.OnesCount64(want); sift(blocks, &q) != want {
			t.Fatalf("trial %d: %b, not %b", trial, sift(blocks, &q), want)
		}
	}
	if hits < 1000 {
		t.Errorf("only %d balls met", hits)
	}
}
