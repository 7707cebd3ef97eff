//go:build amd64 && !purego

package avoid

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/avoid/internal/model"
)

// moving returns agents that stand, walk and run on three floors.
func moving(g *grid, at []geom.Vec3, radii []float64, draw *rand.Rand) (bodies []body, wills []will, discs []disc) {
	bodies, wills = make([]body, len(g.sorter.Items)+1), make([]will, len(g.sorter.Items))
	bodies[len(wills)].Y = float32(math.NaN())
	velocity := func() state.Flat {
		speed := [...]float64{0, 1e-7, 1.3, 1.3, 7}[draw.IntN(5)]
		return state.Narrow(geom.Vec2{X: speed}.Turn(float64(draw.IntN(16)) * math.Pi / 8))
	}
	for rank, p := range at {
		v, f, w := velocity(), velocity(), velocity()
		b := body{
			X: fixed(p.X), Z: fixed(p.Z), Y: [...]float32{0, 0, 1, 3}[draw.IntN(4)], Radius: float32(radii[rank]),
			VX: v.X, VZ: v.Z, FX: f.X, FZ: f.Z,
		}
		d := disc{X: b.X + draw.Int32N(3), Z: b.Z, Y: b.Y, Radius: b.Radius, Push: float32(draw.IntN(4)) + model.Tiny}
		if draw.IntN(10) == 0 {
			d.Y = float32(math.NaN())
		}
		ordinal, manner := g.items[rank].Index(), [...]float32{model.Heedless, model.Free, model.Free, model.Confined}[draw.IntN(4)]
		bodies[ordinal], wills[ordinal], discs = b, will{WX: w.X, WZ: w.Z, Manner: manner, Push: d.Push}, append(discs, d)
	}
	return bodies, wills, discs
}

// differing returns the name of a field in which two sets of lanes have other bits, or "".
func differing(a, b lanes) string {
	a.Unsifted = b.Unsifted
	bytes := func(l *lanes) string { return string(unsafe.Slice((*byte)(unsafe.Pointer(l)), unsafe.Sizeof(*l))) }
	x, y := bytes(&a), bytes(&b)
	for f := range reflect.TypeFor[lanes]().Fields() {
		if end := f.Offset + f.Type.Size(); x[f.Offset:end] != y[f.Offset:end] {
			return f.Name
		}
	}
	return ""
}

func TestAssemblyGivesThePlainKernelsBits(t *testing.T) {
	if !wide {
		t.Skip("this processor has no AVX2")
	}
	defer func() { wide = true }()
	for name, c := range gatherings {
		t.Run(name, func(t *testing.T) {
			draw, acted := rand.New(rand.NewPCG(5, 6)), map[string]bool{}
			g, at, radii := c.sorted(draw)
			bodies, wills, discs := moving(g, at, radii, draw)
			batch := new(team)
			batch.Tick = model.Tick{Dt: 1.0 / 30, Uptake: 1.0 / 12, StepRadii: 0.7, Storey: 1.71, Tremor: draw.Uint32()}
			compare := func(what string, kernel func()) {
				before := batch.lanes
				wide = false
				kernel()
				plain := batch.lanes
				batch.lanes, wide = before, true
				kernel()
				if field := differing(batch.lanes, plain); field != "" {
					t.Fatalf("%s gives another %s than the plain kernel, from rank %d", what, field, batch.first)
				}
				acted[what] = acted[what] || differing(before, plain) != ""
			}
			for first := 0; first < len(at); first += batch.size {
				batch.form(g, first, len(at))
				batch.enlist(g.items)
				compare("muster", func() { batch.muster(bodies, wills) })
				batch.scout(g, horizon{sight: batch.Reach, radius: batch.Largest, stretch: 1.7})
				compare("turn", func() { batch.turn(g.items, bodies) })
				compare("head", batch.head)
				compare("gap", func() { batch.gap(g.items, bodies) })
				compare("slow", batch.slow)
				compare("predict", batch.predict)
				batch.takeDiscs(discs)
				batch.SumX, batch.SumZ = [width]float32{}, [width]float32{}
				compare("overlap", func() { batch.overlap(discs, batch.runs) })
			}
			for what, did := range acted {
				if !did && c.clumpSide > 0 {
					t.Errorf("%s was never at work", what)
				}
			}
		})
	}
}
