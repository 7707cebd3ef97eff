package steer

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/steer/internal/model"
)

func TestEitherKernelPacesAlike(t *testing.T) {
	dice, tick := rand.New(rand.NewPCG(1, 2)), &model.Tick{Lasts: 0.03, ClosingRate: 2}
	oneOf := func(values ...float64) float64 { return values[dice.IntN(len(values))] }
	some := func() geom.Vec3 {
		return geom.Vec3{X: dice.NormFloat64(), Y: 1, Z: dice.NormFloat64()}.Scale(oneOf(0, 0.1, 1, 5))
	}
	for range 500 {
		var c cruise
		var wide columns
		for row := range 1 + dice.IntN(len(c.trips)) {
			wide.positions, wide.velocities = append(wide.positions, some()), append(wide.velocities, some())
			wide.courses = append(wide.courses, state.Course{Shoved: float32(oneOf(0, 0, 0.2, 9))})
			wide.settings = append(wide.settings, components.Agent{
				Radius: 0.2, PreferredSpeed: oneOf(0, 1.3, 4),
				MaxSpeed: oneOf(components.Automatic, 0, 1, 5), MaxForce: oneOf(components.Automatic, 0, 4, 50),
			})
			if row == 0 || dice.IntN(4) > 0 {
				c.trips[c.count] = model.Trip{Row: row, Within: 0.5, Point: some().Add(geom.Vec3{Y: oneOf(0, 0, 0, math.Inf(1))})}
				c.count++
			}
		}
		plain := wide
		wide.intents, plain.intents = make([]state.Intent, len(wide.courses)), make([]state.Intent, len(wide.courses))
		if got, want := c.pace(&wide, tick)<<(64-c.count), pacePlain(c.trips[:c.count], &plain, tick)<<(64-c.count); got != want {
			t.Fatalf("those going on are %064b, not %064b", got, want)
		}
		for row, want := range plain.intents {
			if wide.intents[row] != want {
				t.Fatalf("got %+v, not %+v", wide.intents[row], want)
			}
		}
	}
}
