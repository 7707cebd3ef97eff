package sand

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/sand/internal/model"
)

func TestKernelsGiveTheSameBits(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 {
		return geom.Vec3{X: dice.NormFloat64(), Y: dice.NormFloat64(), Z: dice.NormFloat64()}
	}
	blocks := make([]model.Block, 5)
	got := make([]float32, len(blocks)*model.Width)
	want := slices.Clone(got)
	for i := range got {
		put(&blocks[i/model.Width].At, i%model.Width, point())
		put(&blocks[i/model.Width].Normal, i%model.Width, point().Unit())
	}
	pressed := 0
	for trial := range 2000 {
		from := point()
		s := strokeOf(&state.Track{From: from, To: from.Add(point().Scale(float64(trial % 3))), Normal: point().Unit(), Radius: 0.01 + dice.Float64()})
		s.Decay = [...]float32{1, 0.9, 0.5, 1e-11, 0}[trial%5]
		press(blocks, got, &s)
		pressPlain(blocks, want, &s)
		if !slices.Equal(got, want) {
			t.Fatalf("stroke %d: %v, but plainly %v", trial, got, want)
		}
		if slices.Max(got) > 0.1 {
			pressed++
		}
	}
	if pressed < 500 {
		t.Errorf("only %d strokes left a mark", pressed)
	}
}
