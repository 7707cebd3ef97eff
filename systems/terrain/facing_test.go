package terrain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

func TestEitherKernelFacesAlike(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	some := func() geom.Vec2 {
		return geom.Vec2{X: dice.NormFloat64(), Z: dice.NormFloat64()}.Scale([]float64{0, 0, 0.1, 2}[dice.IntN(4)])
	}
	for range 500 {
		n, rate := 1+dice.IntN(batch), []float64{0, 90, 720, 1e6}[dice.IntN(4)]
		var orientations []geom.Quat
		var intents []state.Intent
		var velocities []geom.Vec3
		var agents []components.Agent
		for range n {
			if dice.IntN(50) == 0 {
				rate = 360 * dice.Float64()
			}
			orientations = append(orientations, geom.AxisAngle(geom.Vec3{X: 0.1, Y: 1}.Unit(), 7*dice.Float64()))
			intents = append(intents, state.Intent{
				Preferred: state.Narrow(some()), Facing: state.Narrow(some()), Course: state.Course{Shoved: float32(some().Len())},
			})
			velocities, agents = append(velocities, some().At(1)), append(agents, components.Agent{PreferredSpeed: 1.3, MaxTurnRate: rate})
		}
		want := slices.Clone(orientations)
		(&turner{dt: 0.03}).facePlain(want, intents, velocities, agents)
		if (&turner{dt: 0.03}).face(orientations, intents, velocities, agents); !slices.Equal(orientations, want) {
			t.Fatalf("got %v, not %v", orientations, want)
		}
	}
}
