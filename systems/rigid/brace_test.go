package rigid

import (
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func momentum(bodies []thing) (sum geom.Vec3) {
	for _, b := range bodies {
		sum = sum.Add(of(b, b.Velocity).Scale(b.mass()))
	}
	return sum
}

// Ice takes no momentum along itself, however hard things are pinched against it.
func TestABoulderKeepsItsMomentumAmongPebbles(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, rate := range rates {
		for _, speed := range []float64{1, 5, 15} {
			r := grounded(t, rate)
			r.Fixtures[0].Friction = 0
			boulder := r.add(ball(1.3), xyz(-1.5, 1.8, 0))
			of(boulder, r.Body).Density, *of(boulder, r.Velocity) = 7800, xyz(speed, -3, 0)
			all := []thing{boulder}
			for i := range 36 {
				all = append(all, r.add(cube(0.3), xyz(float64(i%4)*0.4-1+0.05*dice.Float64(), 0.15+0.3*float64(i/4%3), float64(i/12-1)*0.35)))
			}
			before := momentum(all)
			r.run(0.5)
			r.near("the share of momentum that is lost", momentum(all).Sub(before).Flat().Len()/before.Flat().Len(), 0, 1e-4)
			r.near("the boulder's speed", of(boulder, r.Velocity).X/speed, 1, 0.1)
		}
	}
}

func TestAPinchInSpaceKeepsMomentum(t *testing.T) {
	for _, rate := range rates {
		r := newRig(t, rate, 1)
		*r.Gravity = geom.Vec3{}
		all := []thing{r.add(cube(2), xyz(-1.3, 0, 0)), r.add(cube(0.2), geom.Vec3{}), r.add(cube(2), xyz(1.1, 0, 0))}
		*of(all[0], r.Velocity) = xyz(4, 1, 0)
		before := momentum(all)
		r.run(0.5)
		r.near("the share of momentum that is lost", momentum(all).Sub(before).Len()/before.Len(), 0, 1e-4)
		r.near("the far one's speed", of(all[2], r.Velocity).X, 2, 0.15)
	}
}

func TestABlowThroughAPebbleIsFelt(t *testing.T) {
	for _, rate := range rates {
		r := grounded(t, rate)
		r.add(cube(0.2), xyz(0, 0.1, 0))
		slab, felt := r.add(cube(2), xyz(0, 1.25, 0)), 0.0
		*of(slab, r.Velocity) = xyz(0, -5, 0)
		r.run(0.2, func() { felt += *of(slab, r.Impact) })
		r.near("the blow", felt/slab.mass(), 5, 0.5)
	}
}
