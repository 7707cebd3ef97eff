package rigid

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

func TestFlight(t *testing.T) {
	r := newRig(t, 30, 1)
	thrown, damped := r.add(cube(1), geom.Vec3{}), r.add(ball(1), xyz(0, 0, 9))
	*of(thrown, r.Velocity), *of(thrown, r.Push) = xyz(3, 0, 0), xyz(0, 0, -1)
	*of(damped, r.Velocity), *of(damped, r.Spin) = xyz(1, 0, 0), xyz(0, 1, 0)
	of(damped, r.Body).Damping, of(damped, r.Body).SpinDamping = 1, 2
	r.run(2)
	r.near("the miss", thrown.at().Sub(xyz(6, -2*gravity, -2)).Len(), 0, 0.05)
	r.near("the damped speed", of(damped, r.Velocity).X, math.Exp(-2), 1e-4)
	r.near("the damped spin", of(damped, r.Spin).Y, math.Exp(-4), 1e-4)
}

// A brick that spins about its middle axis turns over, again and again.
func TestTumblingKeepsEnergyAndMomentum(t *testing.T) {
	for _, speed := range []float64{5, 100} {
		r := newRig(t, 30, 1)
		*r.Gravity = geom.Vec3{}
		b := r.add(brick(xyz(0.1, 0.5, 1), geom.Vec3{}), geom.Vec3{})
		*of(b, r.Spin) = xyz(0.01, 1, 0.01).Scale(speed)
		momentum := func() geom.Vec3 {
			turn := b.pose().Turn
			return turn.Rotate(of(b, r.Bulk).Inertia.Apply(turn.Inverse().Rotate(*of(b, r.Spin))))
		}
		first, lowest := momentum(), 1.0
		energy := first.Dot(*of(b, r.Spin))
		r.run(30, func() { lowest = min(lowest, b.pose().Turn.Rotate(geom.Vec3{Y: 1}).Y) })
		r.near("the change of momentum", momentum().Sub(first).Len()/first.Len(), 0, 0.005)
		r.near("the energy", momentum().Dot(*of(b, r.Spin))/energy, 1, 0.001)
		r.near("its axis at the lowest", lowest, -1, 0.02)
	}
}

func TestSlope(t *testing.T) {
	const sin, cos = 0.5, 0.8660254
	for _, rate := range rates {
		for friction, slide := range map[float64]float64{0: sin, 0.3: sin - 0.3*cos, 0.55: sin - 0.55*cos, 0.6: 0} {
			r := grounded(t, rate)
			downhill := xyz(0.6, 0, 0.8)
			*r.Gravity = downhill.Scale(sin * gravity).Add(geom.Vec3{Y: -cos * gravity})
			crate := r.add(brick(xyz(1, 0.2, 1), geom.Vec3{}), xyz(0, 0.1, 0))
			r.Fixtures[0].Friction, of(crate, r.Body).Friction = friction, friction
			r.run(2, func() { of(crate, r.Rigid).Rested = 0 })
			r.near("the miss", crate.at().Sub(xyz(0, 0.1, 0)).Sub(downhill.Scale(2*gravity*slide)).Len(), 0, 0.001+0.1*slide)
		}
	}
}

func TestASlidingBallRollsAtFiveSevenths(t *testing.T) {
	for _, rate := range rates {
		r := grounded(t, rate)
		b := r.add(ball(0.1), xyz(-20, 0.1, 0.3))
		*of(b, r.Velocity) = xyz(7, 0, 0)
		r.run(6, func() { r.near("the height", b.at().Y, 0.1, 1e-3) })
		r.near("the speed", of(b, r.Velocity).X, 5, 0.02)
		r.near("the spin", of(b, r.Spin).Z, -50, 0.2)
	}
}

func TestASpinningCrateStops(t *testing.T) {
	r := grounded(t, 60)
	b := r.add(cube(1), xyz(0, 0.5, 0))
	*of(b, r.Spin) = xyz(0, 10, 0)
	r.run(0.2)
	r.near("the spin", of(b, r.Spin).Y, 10-0.2*0.6*gravity*math.Sqrt(0.5)*6, 0.2) // it stands on its corners
}

func TestBounce(t *testing.T) {
	for _, rate := range rates {
		for _, f := range []form{ball(0.1), cube(0.2)} {
			for _, height := range []float64{0.9, 1, 1.1} {
				r := grounded(t, rate)
				b := r.add(f, xyz(0.3, height+0.1, 0.2))
				of(b, r.Body).Restitution = 0.8
				r.run(0.6)
				highest := 0.0
				r.run(0.5, func() { highest = max(highest, b.at().Y-0.1) })
				r.near("the rebound", highest/height, 0.64, 0.03)
				r.run(8)
				r.expect(b.asleep(), "it bounces for ever")
			}
		}
	}
}

func TestACollisionKeepsMomentumAndIsFelt(t *testing.T) {
	r := newRig(t, 60, 1)
	*r.Gravity = geom.Vec3{}
	a, b := r.add(ball(0.5), xyz(-2, 0, 0)), r.add(cube(1), geom.Vec3{})
	*of(a, r.Velocity), of(a, r.Body).Restitution = xyz(4, 0, 0), 0.5
	felt := 0.0
	r.run(1, func() { felt = max(felt, *of(b, r.Impact)) })
	impulse := 1.5 * 4 / (1/a.mass() + 1/b.mass())
	r.near("the ball's speed", of(a, r.Velocity).X, 4-impulse/a.mass(), 1e-3)
	r.near("the cube's speed", of(b, r.Velocity).X, impulse/b.mass(), 1e-3)
	r.near("the blow", felt/impulse, 1, 0.01)
}

func TestWhatFallsTooFarFreezes(t *testing.T) {
	r := newRig(t, 30, 1)
	b := r.add(cube(1), xyz(0, 1-state.MaxDistance, 0))
	r.run(2)
	r.expect(b.asleep() && b.at().Y > -1-state.MaxDistance, "it falls on")
}

func TestNaNIsAFault(t *testing.T) {
	r := grounded(t, 30)
	r.add(cube(1), xyz(0, 0.5, 0))
	of(r.add(cube(1), xyz(0, 1.5, 0)), r.Push).X = math.NaN()
	r.tick()
	r.expect(r.Failure() != nil && strings.Contains(r.Failure().Error(), "not a number"), "there is no fault")
}
