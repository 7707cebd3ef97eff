package worlds_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const gallery = `
	shapes:
	  floor: {plane: [100, 100]}
	  gate: {box: [1, 2, 4], at: [10, 1, 0]}
	terrain: floor
	obstacles: [gate]
	agents:
	  people:
	    spawn: {points: [[0, 0, 0], [4, 0, 0]]}
	    behaviour: {states: {up: {}, down: {enter: [ragdoll]}}, transitions: [{from: up, to: down, event: fall}]}
	bodies:
	  crate: {shape: {box: [2, 2, 2], at: [0, 1, 10], rotate: [0, 45, 0]}}
	  wall: {shape: {box: [1, 2, 2], at: [0, 1, 20]}, fracture: {chunks: 2, fragments: 12}, activation: {impulse: 100}}
	  ball: {shape: {sphere: 0.5}, spawn: {count: 0}, restitution: 0}
	soft:
	  sheet: {type: cloth, shape: {plane: [2, 2], cells: [2, 2], at: [0, 3, 30]}, thickness: 0.01}`

func TestRaysMeetEachKindOfThing(t *testing.T) {
	w := scenetest.Load(t, gallery)
	onlyScenery := func(e ecs.Entity) bool { return e == 0 }
	for _, c := range []struct {
		from, way, normal geom.Vec3
		among             worlds.Filter
		what              string
		distance          float64
	}{
		{geom.Vec3{Y: 1}, geom.Vec3{X: 20}, geom.Vec3{X: -1}, nil, "people", 3.8},
		{geom.Vec3{X: -2, Y: 1, Z: 0.12}, geom.Vec3{X: 20}, geom.Vec3{X: -0.8, Z: 0.6}, nil, "people", 1.84},
		{geom.Vec3{Y: 5}, geom.Vec3{Y: -9}, geom.Vec3{Y: 1}, nil, "people", 3.3},
		{geom.Vec3{}, geom.Vec3{X: 20, Y: 1e-9}, geom.Vec3{X: -1}, onlyScenery, "gate", 9.5},
		{geom.Vec3{Y: 5}, geom.Vec3{Y: -9}, geom.Vec3{Y: 1}, onlyScenery, "floor", 5},
		{geom.Vec3{X: -5, Y: 1, Z: 10.5}, geom.Vec3{X: 9}, geom.Vec3{X: -1, Z: 1}.Unit(), nil, "crate", 5.5 - math.Sqrt2},
		{geom.Vec3{X: -5, Y: 1, Z: 20}, geom.Vec3{X: 9}, geom.Vec3{X: -1}, nil, "wall", 4.5},
		{geom.Vec3{X: 0.4, Y: 5, Z: 30.3}, geom.Vec3{Y: -9}, geom.Vec3{Y: 1}, nil, "sheet", 1.99},
		{geom.Vec3{Y: 1}, geom.Vec3{X: 3.7}, geom.Vec3{}, nil, "", 0},
		{geom.Vec3{Y: math.NaN()}, geom.Vec3{X: 1}, geom.Vec3{}, nil, "", 0},
	} {
		hit, found := w.Ray(c.from, c.from.Add(c.way), c.among)
		if found != (c.what != "") || hit.Shape+w.GroupOf(hit.Entity) != c.what || math.Abs(hit.Distance-c.distance) > 1e-4 || hit.Normal.Sub(c.normal).Len() > 1e-3 {
			t.Errorf("from %v it met %+v, not %s at %g", c.from, hit, c.what, c.distance)
		}
	}
}

func TestARagdollIsMetInItsLimbs(t *testing.T) {
	w, restored := scenetest.Load(t, gallery), scenetest.Load(t, gallery)
	succeed(t, w.Send("fall"))
	person := w.Run(60)[0]
	succeed(t, restored.Restore(w.Snapshot(nil)))
	hit, _ := restored.Ray(person.Position.Add(geom.Vec3{Y: 5}), person.Position, nil)
	if near := restored.Overlap(nil, person.Position, 1, nil); hit.Entity != person.Handle || hit.At.Y > 1 || len(near) != 2 || near[0].Shape != "floor" {
		t.Errorf("the ray met %+v, and the sphere %+v", hit, near)
	}
}

// The first questions of a tick go through every box, and the later ones through a tree.
func TestQueriesAgreeWithClosedForms(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {air: {box: [8, 8, 8]}}
		bodies: {balls: {shape: {sphere: 0.4}, spawn: {in: air, count: 150}}}`)
	random, met := rand.New(rand.NewPCG(1, 2)), 0
	point := func() geom.Vec3 {
		return geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Scale(3)
	}
	for range 300 {
		from, to := point(), point()
		var inside []ecs.Entity
		first, nearest := ecs.Entity(0), to.Sub(from).Len()
		for _, e := range w.Frame().Entities {
			offset := e.Position.Sub(from)
			along := offset.Dot(to.Sub(from).Unit())
			if entry := along - math.Sqrt(0.16-offset.Dot(offset)+along*along); entry > 0 && entry < nearest {
				first, nearest = e.Handle, entry
			}
			if offset.Len() < 2.4 {
				inside = append(inside, e.Handle)
			}
		}
		if hit, found := w.Ray(from, to, nil); hit.Entity != first || found && math.Abs(hit.Distance-nearest) > 1e-3 {
			t.Fatalf("it met %+v, not %v at %g", hit, first, nearest)
		} else if found {
			met++
		}
		if near := w.Overlap(nil, from, 2, nil); !slices.EqualFunc(near, inside, func(h worlds.Hit, e ecs.Entity) bool { return h.Entity == e }) {
			t.Fatalf("the sphere has %v, not %v", near, inside)
		}
	}
	if met < 50 {
		t.Errorf("only %d rays met anything", met)
	}
}

func TestAnImpactHasItsPlaceAndImpulse(t *testing.T) {
	w := scenetest.Load(t, gallery)
	succeed(t, w.Spawn("ball", geom.Vec3{X: 20, Y: 5.5}, nil))
	var blows []worlds.Event
	for range 60 {
		w.Run(1)
		for blow := range w.Events(worlds.Struck) {
			if blow.Group == "ball" {
				blows = append(blows, blow)
			}
		}
	}
	momentum := 1000 * math.Pi / 6 * math.Sqrt(2*9.81*5)
	if len(blows) != 1 || blows[0].Other.Shape != "floor" || blows[0].At.Sub(geom.Vec3{X: 20}).Len() > 0.02 || blows[0].Normal.Y < 0.999 || math.Abs(blows[0].Impulse/momentum-1) > 0.03 {
		t.Errorf("the impacts are %+v, not one of %g", blows, momentum)
	}
}

func TestFragmentsSayWhenTheyBreakAway(t *testing.T) {
	w := scenetest.Load(t, gallery)
	succeed(t, w.Spawn("ball", geom.Vec3{X: -2, Y: 1, Z: 20}, worlds.Keys{"velocity": geom.Vec3{X: 20}}))
	told := 0.0
	for range 10 {
		w.Run(1)
		told += float64(len(eventsOf(w, worlds.Activated)))
	}
	active := 0.0
	for _, e := range w.Frame().Entities {
		if w.GroupOf(e.Handle) == "wall" && reader[bool](t, w, "active").Of(e.Handle) {
			active++
		}
	}
	if told == 0 || told != active {
		t.Errorf("%g said so, and %g are active", told, active)
	}
}

func TestPosesLieBetweenTicks(t *testing.T) {
	w := scenetest.Load(t, "gravity: [0, 0, 0]\nbodies: {top: {shape: {sphere: 1}, velocity: [30, 0, 0], spin: [0, 300, 0]}}")
	top, saved := w.Frame().Entities[0].Handle, w.Snapshot(nil)
	expect := func(when string, x, degrees float64) {
		t.Helper()
		pose, alive := w.Pose(top, 0.25)
		if !alive || math.Abs(pose.At.X-x) > 1e-4 || math.Abs(pose.Turn.Forward().X-math.Sin(degrees*geom.Degree)) > 1e-3 {
			t.Errorf("%s it is at %v", when, pose)
		}
	}
	expect("at first", 0, 0)
	w.Run(2)
	expect("in the second tick", 1.25, 12.5)
	succeed(t, w.Set(top, "position", geom.Vec3{X: 100}), w.Step())
	expect("once it has been placed", 100.25, 22.5)
	succeed(t, w.Restore(saved))
	expect("once restored", 0, 0)
}

func TestAPacerKeepsTime(t *testing.T) {
	var pacer worlds.Pacer
	for frame := range 600 {
		if ticks := pacer.Ticks(time.Second/60, 30); ticks != frame%2 || math.Abs(pacer.Alpha()-0.5*float64(1-ticks)) > 1e-5 {
			t.Fatalf("frame %d has %d ticks and %g over", frame, ticks, pacer.Alpha())
		}
	}
	if stall, back := pacer.Ticks(time.Hour, 30), pacer.Ticks(-time.Second, 30); stall != 7 || back != 0 {
		t.Errorf("an hour has %d ticks, and less than no time %d", stall, back)
	}
}

func TestBlowsComeBeforeWhatTheyBreak(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [9, 9]}
		bodies:
		  pot: {shape: {box: [1, 1, 1], at: [0, 3, 0]}, fracture: {chunks: 1, fragments: 1}, activation: {threshold: 9, impulse: 1}}`)
	chunk := w.First("pot.chunks")
	id := reader[float64](t, w, "id").Of(chunk)
	for range 60 {
		w.Run(1)
		all := slices.Collect(w.Events())
		if len(all) == 0 {
			continue
		}
		blow, last := all[0], all[len(all)-1]
		if blow.Kind != worlds.Struck || blow.Entity != chunk || float64(blow.ID) != id || blow.Group != "pot.chunks" || blow.Normal.Y < 0.999 {
			t.Errorf("the first event is %+v", blow)
		}
		if last.Kind != worlds.Despawned || last.Entity != chunk {
			t.Errorf("the last event is %+v", last)
		}
		if some := slices.Collect(w.Events(worlds.Despawned, worlds.Activated)); !slices.Equal(some, all[1:]) {
			t.Errorf("without the blow they are %v", some)
		}
		return
	}
	t.Error("it never landed")
}

func TestASoftThingStrikesAsAParticle(t *testing.T) {
	w := scenetest.Load(t, gallery)
	succeed(t, w.Spawn("people", geom.Vec3{Z: 30}, nil))
	for range 40 {
		w.Run(1)
		for blow := range w.Events(worlds.Struck) {
			if blow.Group != "sheet" {
				continue
			}
			if felt := reader[float64](t, w, "impact").Of(blow.Other.Entity); felt != blow.Impulse || blow.Normal.Y < 0.5 || math.Abs(blow.At.Y-1.7) > 0.3 {
				t.Errorf("it felt %g of %+v", felt, blow)
			}
			return
		}
	}
	t.Error("the sheet never struck the one under it")
}

func TestAFrameOfAGameAllocatesNothing(t *testing.T) {
	w := scenetest.Load(t, gallery)
	person, speed, hits := w.First("people"), reader[float64](t, w, "speed"), make([]worlds.Hit, 0, 100)
	w.Run(60)
	if allocations := testing.AllocsPerRun(5, func() {
		_ = w.Step()
		for range w.Events() {
		}
		for range w.Events(worlds.Struck, worlds.Spawned) {
		}
		for range 30 {
			w.Ray(geom.Vec3{Y: 1}, geom.Vec3{Y: 1, Z: 40}, func(e ecs.Entity) bool { return e != person })
			hits = w.Overlap(hits[:0], geom.Vec3{}, 40, nil)
		}
		w.Pose(person, speed.Of(person))
	}); allocations != 0 {
		t.Errorf("it allocates %g times", allocations)
	}
}

func BenchmarkRaysInACrowd(b *testing.B) {
	w := scenetest.Load(b, "terrain: {plane: [200, 200]}\nagents: {people: {spawn: {count: 10000}}}")
	for i := 0; b.Loop(); i++ {
		from := geom.Vec3{X: float64(i%160 - 80), Y: 1, Z: float64(i%157 - 80)}
		w.Ray(from, from.Add(geom.Vec2{X: 20}.Turn(float64(i)).At(0)), nil)
	}
}
