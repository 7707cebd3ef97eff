//go:build amd64 && !purego

package avoid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// moving returns a system whose agents stand, walk and run on three floors.
func moving(g *grid, at []geom.Vec3, radii []float64, draw *rand.Rand) *System {
	s := &System{world: new(state.World), grid: *g, uptake: 1.0 / 12}
	s.world.Intents = make([]state.Intent, len(g.sorter.Items))
	velocity := func() state.Flat {
		speed := [...]float64{0, 1e-7, 1.3, 1.3, 7}[draw.IntN(5)]
		return state.Narrow(geom.Vec2{X: speed}.Turn(float64(draw.IntN(16)) * math.Pi / 8))
	}
	for rank, p := range at {
		v, f := velocity(), velocity()
		b := body{
			X: fixed(p.X), Z: fixed(p.Z), Y: [...]float32{0, 0, 1, 3}[draw.IntN(4)], Radius: float32(radii[rank]),
			VX: v.X, VZ: v.Z, FX: f.X, FZ: f.Z,
		}
		d := disc{X: b.X + draw.Int32N(3), Z: b.Z, Y: b.Y, Radius: b.Radius, Push: float32(draw.IntN(4)) + tiny}
		if draw.IntN(10) == 0 {
			d.Y = float32(math.NaN())
		}
		s.bodies, s.discs, s.intent(rank).Velocity = append(s.bodies, b), append(s.discs, d), velocity()
	}
	return s
}

func TestAssemblyGivesThePlainKernelsBits(t *testing.T) {
	if !wide {
		t.Skip("this processor has no AVX2")
	}
	for name, c := range gatherings {
		t.Run(name, func(t *testing.T) {
			draw, acted := rand.New(rand.NewPCG(5, 6)), map[string]bool{}
			g, at, radii := c.sorted(draw)
			s, batch := moving(g, at, radii, draw), new(team)
			batch.Storey = 1.71
			same := func(what string, got, want [width]float32) {
				for i := range batch.size {
					if math.Float32bits(got[i]) != math.Float32bits(want[i]) || math.IsNaN(float64(got[i])) {
						t.Fatalf("%s of rank %d is %g, and the plain kernel's is %g", what, batch.first+i, got[i], want[i])
					}
					acted[what] = acted[what] || got[i] != 0 && got[i] != math.MaxFloat32
				}
			}
			for first := 0; first < len(at); first += batch.size {
				batch.form(g, first, len(at))
				batch.scout(g, s.muster(batch), 1)
				plain := batch.lanes
				batch.turn(s.bodies)
				turnPlain(&plain, batch.size, s.bodies, batch.runs)
				same("the turn's x", batch.SumX, plain.SumX)
				same("the turn's z", batch.SumZ, plain.SumZ)

				s.head(batch)
				plain.HX, plain.HZ = batch.HX, batch.HZ
				batch.gap(s.bodies)
				gapPlain(&plain, batch.size, s.bodies, batch.runs)
				same("the gap", batch.Gap, plain.Gap)
				same("the count ahead", batch.Ahead, plain.Ahead)

				batch.takeDiscs(s.discs)
				plain = batch.lanes
				batch.overlap(s.discs)
				overlapPlain(&plain, batch.size, s.discs, batch.runs)
				same("the overlap's x", batch.SumX, plain.SumX)
				same("the overlap's z", batch.SumZ, plain.SumZ)
			}
			for what, did := range acted {
				if !did && c.clumpSide > 0 {
					t.Errorf("%s was never at work", what)
				}
			}
		})
	}
}
