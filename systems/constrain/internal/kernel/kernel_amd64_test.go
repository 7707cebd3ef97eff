//go:build amd64 && !purego

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// noise returns numbers of many sizes, of which some are 0.
func noise(r *rand.Rand) float32 {
	return float32(r.NormFloat64()) * []float32{0, 1e-6, 0.01, 0.1, 1, 1, 1}[r.IntN(7)]
}

func randomMotes(r *rand.Rand, n int) []state.Mote {
	motes := make([]state.Mote, n)
	for i := range motes {
		motes[i] = state.Mote{Vec: f32.Vec{X: noise(r), Y: noise(r), Z: noise(r)}.Add(f32.Vec{}), PerMass: f32.Abs(noise(r))}
	}
	return motes
}

// randomWork returns batches whose last few lanes are spare.
func randomWork(seed uint64, layout model.Layout, used int) *model.Work {
	r := rand.New(rand.NewPCG(seed, 0))
	w := &model.Work{Count: 5, Moved: randomMotes(r, 70), Before: randomMotes(r, 70)}
	for range w.Count {
		slots, corners := r.Perm(len(w.Moved)), make([]model.Corner, layout.Particles)
		rows, laws := make([]model.Row, layout.Sides*layout.Rows()), make([]model.Row, layout.Sides*model.LawRows)
		for lane := range model.Width {
			for i := range corners {
				if corners[i][lane] = corners[i][0]; lane < used {
					corners[i][lane] = uint32(slots[4*lane+i] * model.MoteSize)
				}
			}
		}
		for lane := range used {
			for i := range rows {
				rows[i][lane] = noise(r)
			}
			for i := range laws {
				laws[i][lane] = f32.Abs(noise(r))
			}
			for side := range layout.Sides {
				rows[side*layout.Rows()+model.Stiffness][lane] = []float32{0, 0.5, 1}[r.IntN(3)]
			}
			if layout == model.Tet {
				rows[layout.Rest(model.VolumeStiffness)][lane], rows[layout.Rest(model.Stiffening)][lane] = r.Float32(), 1
			}
		}
		w.Corners, w.Rows, w.Laws = append(w.Corners, corners...), append(w.Rows, rows...), append(w.Laws, laws...)
	}
	return w
}

func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) && !math.IsNaN(float64(a))
}

func sameMote(a, b state.Mote) bool {
	return sameBits(a.X, b.X) && sameBits(a.Y, b.Y) && sameBits(a.Z, b.Z) && sameBits(a.PerMass, b.PerMass)
}

func TestAVX2GivesTheBitsOfPlainGo(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor lacks AVX2")
	}
	of := func(s *set) map[model.Layout][]Kernel {
		return map[model.Layout][]Kernel{
			model.Span:     {s.startSpans, s.leanSpans, s.fullSpans},
			model.Tether:   {s.startTethers, s.tethers},
			model.Hinge:    {s.startHinges, s.leanHinges, s.fullHinges},
			model.Triangle: {s.startTriangles, s.leanTriangles, s.fullTriangles},
			model.Tet:      {s.startTets, s.leanTets, s.fullTets},
		}
	}
	for layout, kernels := range of(&allPlain) {
		for i, plain := range kernels {
			for seed := range uint64(48) {
				used := 1 + int(seed)%model.Width
				a, b := randomWork(seed, layout, used), randomWork(seed, layout, used)
				plain(a)
				of(&allAVX2)[layout][i](b)
				sameRow := func(a, b model.Row) bool { return slices.EqualFunc(a[:used], b[:used], sameBits) }
				if !slices.EqualFunc(a.Moved, b.Moved, sameMote) || !slices.EqualFunc(a.Rows, b.Rows, sameRow) {
					t.Fatalf("kernel %d of %v differs, with seed %d", i, layout, seed)
				}
			}
		}
	}

	r := rand.New(rand.NewPCG(1, 0))
	drifts := make([]model.Drift, 70)
	for i := range 70 {
		drifts[i] = model.Drift{Gain: f32.Vec{X: noise(r), Y: noise(r), Z: noise(r)}, Keep: r.Float32()}
	}
	a, b := randomWork(1, model.Span, 1), randomWork(1, model.Span, 1)
	driftPlain(drifts, a.Moved, a.Before)
	driftAVX2(drifts, b.Moved, b.Before)
	if !slices.EqualFunc(a.Moved, b.Moved, sameMote) || !slices.EqualFunc(a.Before, b.Before, sameMote) {
		t.Error("drift differs")
	}
}
