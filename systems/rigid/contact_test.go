package rigid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

func (r *rig) stack(count int, at geom.Vec3) (crates []thing) {
	for i := range count {
		crates = append(crates, r.add(cube(0.5), at.Add(xyz(0.02*float64(i%3-1), 0.25+0.5*float64(i), 0))))
	}
	return crates
}

func TestAStackStandsAndSleeps(t *testing.T) {
	for _, rate := range rates {
		for _, at := range []geom.Vec3{{}, xyz(5000, 100, -5000)} {
			r := newRig(t, rate, 1)
			r.floor(at)
			top := r.stack(10, at)[9]
			start := top.at()
			r.run(0.3)
			r.near("the blow of resting", *of(top, r.Impact), 0, 1)
			r.run(3)
			r.expect(top.asleep(), "it is awake")
			r.near("the top's move", top.at().Sub(start).Len(), 0, 0.015)
		}
	}
}

func TestATallWallStopsSwaying(t *testing.T) {
	const rows = 24
	r := grounded(t, 30)
	var top thing
	for row := range rows {
		for i := range rows - row {
			top = r.add(cube(0.5), xyz(float64(i)/2+float64(row)/4, 0.25+float64(row)/2, 0))
		}
	}
	r.run(4)
	r.expect(top.asleep(), "it is awake")
	r.near("the top's height", top.at().Y, rows/2-0.25, 0.05)
}

func TestNothingTunnels(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, rate := range rates {
		for i := range 300 {
			r := newRig(t, rate, 1)
			if plane, _ := shape.Plane(400, 400, 3, 3); i%2 == 0 {
				r.fix(collider.Mesh(plane), geom.Vec3{})
			} else {
				r.fix(brick(xyz(400, 0.01, 400), geom.Vec3{}).Shape, geom.Vec3{})
			}
			f := [...]form{ball(0.02), rock(dice, 0.05), rod(0.02, 0.3), brick(xyz(0.3, 0.01, 0.2), geom.Vec3{}), paving(2, 0.1)}[i%5]
			b := r.add(f, xyz(0, 1+dice.Float64(), 0))
			*of(b, r.Velocity) = xyz(dice.NormFloat64()*5, -10-200*dice.Float64(), 0)
			*of(b, r.Spin) = xyz(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()).Scale(20)
			if r.run(1); b.at().Y < 0 {
				t.Errorf("at %g Hz, shot %d went through", rate, i)
			}
		}
	}
}

func TestOverlapPartsGently(t *testing.T) {
	r := newRig(t, 60, 1)
	*r.Gravity = geom.Vec3{}
	a, b := r.add(cube(1), geom.Vec3{}), r.add(cube(1), xyz(0.3, 0, 0))
	r.run(2)
	r.expect(b.at().Sub(a.at()).Len() > 0.99, "they still overlap")
	r.near("the speed", of(b, r.Velocity).Len(), 0, 0.15)
}

func TestAHeavySlabLandsOnPebbles(t *testing.T) {
	for _, rate := range rates {
		for _, layers := range []int{1, 2} {
			r := grounded(t, rate)
			var pebbles []thing
			for i := range 4 * layers {
				pebbles = append(pebbles, r.add(cube(0.2), xyz(float64(i%2)-0.5, 0.1+0.2*float64(i/4), float64(i/2%2)-0.5)))
			}
			slab := r.add(brick(xyz(4, 0.5, 4), geom.Vec3{}), xyz(0, 4, 0))
			r.near("the ratio of masses", slab.mass()/pebbles[0].mass(), 1000, 1)
			r.run(4, func() {
				for _, p := range pebbles {
					if p.at().Y < 0.07 || of(p, r.Velocity).Len() > 9 {
						t.Fatalf("at %g Hz, a pebble is at %v, going %v", rate, p.at(), *of(p, r.Velocity))
					}
				}
			})
			r.near("the slab's height", slab.at().Y, 0.25+0.2*float64(layers), 0.005)
			r.expect(slab.asleep(), "it is awake")
		}
	}
}

func TestARamSweepsLightCratesAside(t *testing.T) {
	r := grounded(t, 60)
	for i := range 5 {
		r.add(cube(0.1), xyz(1+float64(i), 0.05, 0))
	}
	ram := r.add(cube(1), xyz(0, 0.5, 0))
	*of(ram, r.Velocity), of(ram, r.Body).Friction = xyz(5, 0, 0), 0
	r.run(1.2)
	r.near("its speed", of(ram, r.Velocity).X, 5, 0.1)
}

func TestTouchingChunksFallTogether(t *testing.T) {
	r := newRig(t, 30, 1)
	tilt := geom.Euler(xyz(0.3, 0.2, 0.1))
	var chunks []thing
	for i := range 4 {
		chunks = append(chunks, r.add(paving(6, 0.3), tilt.Rotate(xyz(float64(i%2), 0, float64(i/2)).Scale(1.8))))
		*of(chunks[i], r.Orientation) = tilt
	}
	r.run(2)
	r.near("the diagonal", chunks[3].at().Sub(chunks[0].at()).Len(), 1.8*math.Sqrt2, 1e-5)
	r.expect(len(*r.Manifolds) <= 12, "their contacts are not reduced")
}

func TestACrateSlidesOverPaving(t *testing.T) {
	r := grounded(t, 30)
	r.add(paving(16, 0.4), xyz(0, 0.2, 0))
	crate := r.add(cube(0.5), xyz(-2.5, 0.65, 0.1))
	*of(crate, r.Velocity), of(crate, r.Body).Friction = xyz(3, 0, 0), 0
	r.run(1.5)
	r.near("the miss", crate.at().Sub(xyz(2, 0.65, 0.1)).Len(), 0, 0.01)
}

func TestAPlankSettlesOnABall(t *testing.T) {
	for _, rate := range rates {
		r := newRig(t, rate, 1)
		r.fix(collider.Sphere(1.5), geom.Vec3{})
		plank := r.add(brick(xyz(0.6, 0.15, 0.5), geom.Vec3{}), xyz(0.08, 1.6, 0.03))
		*of(plank, r.Spin) = xyz(1, 0, 0)
		r.run(5)
		r.expect(plank.asleep() && plank.at().Y > 1.5, "it rocks on, or has fallen")
	}
}

func TestHitsNameThePart(t *testing.T) {
	r := grounded(t, 60)
	slab := r.add(paving(3, 1), xyz(0, 0.5, 0))
	r.Colliders[0].Gone = make([]bool, 9)
	r.run(1)
	b := r.add(ball(0.2), xyz(1, 1.25, 0))
	*of(b, r.Velocity) = xyz(0, -6, 0)
	r.tick()
	i := slices.IndexFunc(r.Hits, func(h state.Hit) bool { return h.Body == slab.Entity && h.Part == 5 })
	if i < 0 {
		t.Fatalf("the hits are %v", r.Hits)
	}
	r.near("the blow", r.Hits[i].Impulse/b.mass(), 6, 0.2)

	r.run(2)
	r.Colliders[0].Gone[5] = true
	r.Wake(slab.Entity)
	r.run(1)
	r.near("the ball's height in the hole", b.at().Y, 0.2, 0.002)
}
