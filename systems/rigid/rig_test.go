package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/collide"
)

const gravity = 9.81

var level = geom.Quat{W: 1}

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// rig is a world with nothing in it but the engine.
type rig struct {
	*state.World
	t       testing.TB
	bodies  *state.Group
	collide *collide.System
	rigid   *System
}

func newRig(t testing.TB, rate float64, threads int) *rig {
	pool := parallel.NewPool(threads)
	t.Cleanup(pool.Close)
	w := state.New(pool, rate, 1)
	*w.Gravity = xyz(0, -gravity, 0)
	g := w.AddGroup("bodies", diag.Pos{})
	g.Enabled, w.BodyGroups = true, []*state.Group{g}
	g.Require(w.Spin.ID(), w.Body.ID(), w.Bulk.ID(), w.Rigid.ID(), w.Push.ID(), w.Impact.ID())
	return &rig{w, t, g, collide.New(w), New(w)}
}

// grounded returns a rig with a mesh for a floor.
func grounded(t testing.TB, rate float64) *rig {
	r := newRig(t, rate, 1)
	r.floor(geom.Vec3{})
	return r
}

var floors = map[geom.Vec3]*collider.Shape{}

func (r *rig) floor(at geom.Vec3) {
	if floors[at] == nil {
		plane, _ := shape.Plane(60, 60, 40, 40)
		floors[at] = collider.Mesh(shape.Transform(plane, xyz(1, 1, 1), level, at))
	}
	r.fix(floors[at], geom.Vec3{})
}

func (r *rig) fix(s *collider.Shape, at geom.Vec3) {
	r.Fixtures = append(r.Fixtures, state.Fixture{Shape: s, Pose: geom.Pose{At: at, Turn: level}, Friction: 0.6, Enabled: new(true)})
}

// form is a shape with its mass properties.
type form struct {
	*collider.Shape
	mass.Properties
}

func hullOf(points []geom.Vec3) form {
	s, _ := collider.Hull(points)
	m, _ := shape.Hull(points)
	return form{s, mass.OfMesh(m)}
}

func brick(size, at geom.Vec3) form {
	m, _ := shape.Box(size, [3]int{1, 1, 1})
	return hullOf(shape.Transform(m, xyz(1, 1, 1), level, at).Vertices)
}

func cube(side float64) form   { return brick(xyz(side, side, side), geom.Vec3{}) }
func ball(radius float64) form { return form{collider.Sphere(radius), mass.OfSphere(radius)} }
func rod(radius, long float64) form {
	return form{collider.Capsule(radius, long), mass.OfCapsule(radius, long)}
}

func rock(dice *rand.Rand, radius float64) form {
	var points []geom.Vec3
	for range 14 {
		points = append(points, xyz(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()).Unit().Scale(radius))
	}
	return hullOf(points)
}

// paving is side × side cubes as one compound.
func paving(side int, each float64) form {
	var parts []*collider.Shape
	var sum mass.Sum
	for i := range side * side {
		part := brick(xyz(each, each, each), xyz(float64(i%side), 0, float64(i/side)).Scale(each))
		parts = append(parts, part.Shape)
		sum.Add(part.Properties)
	}
	return form{collider.Compound(parts), sum.Total()}
}

// thing is a body of a rig.
type thing struct {
	*rig
	ecs.Entity
}

func (r *rig) add(f form, at geom.Vec3) thing {
	b := thing{r, r.Spawn(r.bodies.Components...)}
	*of(b, r.Identity) = components.Identity{ID: r.Clock.NextID, Group: r.bodies.Number, Index: r.bodies.Made}
	r.Clock.NextID++
	r.bodies.Made++
	*of(b, r.Bulk) = state.Bulk{Collider: int32(len(r.Colliders)), Properties: f.Properties}
	*of(b, r.Body), *of(b, r.Position), *of(b, r.Orientation) = components.Body{Density: 1000, Friction: 0.6}, at, level
	r.Colliders = append(r.Colliders, state.Collider{Shape: f.Shape})
	return b
}

func of[T any](b thing, c ecs.Component[T]) *T { return c.Get(b.World.World, b.Entity) }

func (b thing) at() geom.Vec3   { return *of(b, b.Position) }
func (b thing) asleep() bool    { return of(b, b.Rigid).Asleep }
func (b thing) pose() geom.Pose { return geom.Pose{At: b.at(), Turn: *of(b, b.Orientation)} }
func (b thing) mass() float64   { return of(b, b.Body).Density * of(b, b.Bulk).Volume }

func (r *rig) tick() {
	r.collide.Find()
	r.rigid.Prepare()
	for range r.Substeps {
		r.rigid.Substep()
	}
	r.rigid.Finish()
}

// run steps for some seconds, and calls the watchers after each tick.
func (r *rig) run(seconds float64, watchers ...func()) {
	r.t.Helper()
	for range r.Ticks(seconds) {
		r.tick()
		for _, watch := range watchers {
			watch()
		}
	}
	if problem := r.Failure(); problem != nil {
		r.t.Fatal(problem)
	}
}

func (r *rig) near(what string, got, want, within float64) {
	r.t.Helper()
	if !(math.Abs(got-want) <= within) {
		r.t.Errorf("at %g Hz, %s is %.6g, and not %.6g ± %g", r.Rate, what, got, want, within)
	}
}

func (r *rig) expect(holds bool, otherwise string) {
	r.t.Helper()
	if !holds {
		r.t.Errorf("at %g Hz, %s", r.Rate, otherwise)
	}
}

var rates = []float64{30, 60}
