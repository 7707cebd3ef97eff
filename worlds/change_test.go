package worlds_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

const depot = `
	vars: {wave: 1}
	shapes:
	  floor: {plane: [40, 40]}
	  gate: {box: [1, 2, 4], at: [10, 1, 0]}
	  pen: {box: [4, 2, 4], at: [-10, 0, 0]}
	terrain: floor
	obstacles: [gate]
	zones: {mud: {shape: pen}}
	agents:
	  people:
	    spawn: {points: [[0, 0, 0]]}
	    force: [0, 0, 0]
	    vars: {health: 100, twice: health * 2, home: pen, friend: }
	bodies:
	  crates: {shape: {box: [1, 1, 1], at: [0, 0.5, 10]}}
	timeline:
	  - {time: 10s, configure: {agents.people.preferred_speed: 5, agents.people.force: [0, 0, 0]}, over: 1s}`

func succeed(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func eventsOf(w scenetest.World, kind worlds.EventKind) []worlds.Event {
	return slices.Collect(w.Events(kind))
}

func reader[T worlds.Value](t testing.TB, w scenetest.World, expression string) *worlds.Reader[T] {
	t.Helper()
	r, err := worlds.Read[T](w.World, expression)
	succeed(t, err)
	return r
}

func TestASpawnStartsWithItsValues(t *testing.T) {
	w := scenetest.Load(t, depot)
	succeed(t,
		w.Spawn("people", geom.Vec3{X: 3, Y: 5}, worlds.Keys{"health": 7, "radius": float32(0.5), "home": "gate"}),
		w.Spawn("crates", geom.Vec3{Y: 9}, worlds.Keys{"velocity": geom.Vec3{X: 30}, "spin": geom.Vec3{Y: 90}}),
	)
	if n := len(w.Frame().Entities); n != 2 {
		t.Fatalf("there are %d before the step", n)
	}
	all, born := w.Run(1), eventsOf(w, worlds.Spawned)
	if len(born) != 2 || born[0].Entity != all[2].Handle || born[0].At != (geom.Vec3{X: 3}) || w.GroupOf(born[1].Entity) != "crates" {
		t.Fatalf("the events are %v", born)
	}
	if got := w.Numbers("twice + radius"); !slices.Equal(got, []float64{200.2, 14.5}) || w.Texts("home")[2] != "gate" {
		t.Errorf("the people have %v and %v", got, w.Texts("home"))
	}
	if crate := all[3]; math.Abs(crate.Position.X-1) > 1e-4 || math.Abs(crate.Orientation.Forward().X-math.Sin(3*geom.Degree)) > 1e-3 {
		t.Errorf("the crate is at %v, facing %v", crate.Position, crate.Orientation.Forward())
	}
}

func TestScatteredOnesWaitForRoom(t *testing.T) {
	w := scenetest.Load(t, depot)
	succeed(t, w.Scatter("people", 300, "pen"))
	w.Run(1)
	first := eventsOf(w, worlds.Spawned)
	if len(first) < 30 || len(first) > 120 || slices.ContainsFunc(first, func(e worlds.Event) bool { return math.Abs(e.At.X+10) > 2 }) {
		t.Fatalf("%d were made, or not all in the pen", len(first))
	}
	for _, e := range first {
		succeed(t, w.Despawn(e.Entity))
	}
	if w.Run(1); len(eventsOf(w, worlds.Despawned)) != len(first) || len(eventsOf(w, worlds.Spawned)) < 30 {
		t.Errorf("the pen was not emptied and filled again")
	}
}

func TestSetMovesAndWakes(t *testing.T) {
	w := scenetest.Load(t, depot)
	all := w.Run(90)
	person, crate := all[0].Handle, all[1].Handle
	if !reader[bool](t, w, "asleep").Of(crate) {
		t.Fatal("the crate is awake")
	}
	succeed(t, w.Set(person, "position", geom.Vec3{X: 9.6}), w.Set(person, "friend", crate), w.Set(crate, "velocity", geom.Vec3{Y: 5}))
	if all = w.Run(1); all[0].Position.X > 9.31 || all[0].Position.X < 9 || all[1].Position.Y < 0.6 {
		t.Errorf("the person is at %v and the crate at %v", all[0].Position, all[1].Position)
	}
	if friend := reader[ecs.Entity](t, w, "friend").Of(person); friend != crate {
		t.Errorf("the friend is %v", friend)
	}
}

func TestConfigureHoldsForNewcomersAndInSnapshots(t *testing.T) {
	w, other := scenetest.Load(t, depot), scenetest.Load(t, depot)
	succeed(t, w.Configure("agents.people.preferred_speed", 3), w.Configure("vars.wave", 2*time.Second), w.Configure("agents.people.force", geom.Vec3{Z: -1}))
	w.Run(1)
	succeed(t, other.Restore(w.Snapshot(nil)), other.Spawn("people", geom.Vec3{X: 2}, nil), other.Spawn("people", geom.Vec3{X: 4}, worlds.Keys{"preferred_speed": 1}))
	all := other.Run(60)
	if got := other.Numbers("preferred_speed"); !slices.Equal(got, []float64{3, 3, 1}) || reader[float64](t, other, "wave").Scene() != 2 || all[2].Velocity.Z > -0.3 {
		t.Errorf("the speeds are %v, and one goes at %v", got, all[2].Velocity)
	}
	other.Run(315 - 61) // half way through the timeline's change
	if got := other.Numbers("preferred_speed"); math.Abs(got[0]-4) > 1e-9 {
		t.Errorf("the timeline has brought them to %v", got)
	}
	succeed(t, other.Configure("agents.people.preferred_speed", 2))
	if other.Run(30); !slices.Equal(other.Numbers("preferred_speed"), []float64{2, 2, 2}) {
		t.Errorf("the timeline went on, to %v", other.Numbers("preferred_speed"))
	}
}

func TestAGradualChangeGoesAsTheTimelinesDoes(t *testing.T) {
	const cue = "\n  - {time: 0s, over: 1s, configure: {agents.people.preferred_speed: 3, agents.people.force: [2, 0, 1], vars.wave: 7, gravity: [0, -1, 0]}}"
	w, cued, over := scenetest.Load(t, depot), scenetest.Load(t, depot+cue), worlds.Over(time.Second)
	succeed(t, w.Configure("agents.people.preferred_speed", 3, over), w.Configure("agents.people.force", geom.Vec3{X: 2, Z: 1}, over),
		w.Configure("vars.wave", 7, over), w.Configure("gravity", geom.Vec3{Y: -1}, over))
	for tick := 1; tick <= 40; tick++ {
		if tick == 10 {
			other := scenetest.Load(t, depot)
			succeed(t, other.Restore(w.Snapshot(nil)))
			w = other
			for _, each := range []scenetest.World{w, cued} {
				succeed(t, each.Scatter("people", 1, "pen"), each.Spawn("crates", geom.Vec3{Y: 90}, nil))
			}
		}
		w.Run(1)
		cued.Run(1)
		for _, name := range []string{"preferred_speed", "wave", "velocity.x", "velocity.y"} {
			if got, want := w.Numbers(name), cued.Numbers(name); !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }) {
				t.Fatalf("at tick %d, %s is %v, and by the timeline %v", tick, name, got, want)
			}
		}
		if got, want := w.Numbers("wave")[0], 1+6*min(float64(tick)/30, 1); math.Abs(got-want) > 1e-9 {
			t.Fatalf("at tick %d, wave is %g, not %g", tick, got, want)
		}
	}

	succeed(t, w.Configure("agents.people.preferred_speed", 9, worlds.Over(time.Minute)))
	if w.Run(340 - 40); !slices.Equal(w.Numbers("preferred_speed"), []float64{5, 5}) {
		t.Errorf("the timeline took over, and they are at %v", w.Numbers("preferred_speed"))
	}
}

func TestWrongCommandsAreRefusedAtOnce(t *testing.T) {
	w := scenetest.Load(t, depot)
	person := w.Frame().Entities[0].Handle
	for want, err := range map[string]error{
		`did you mean "people"`:          w.Spawn("peple", geom.Vec3{}, nil),
		"no walkable ground":             w.Spawn("people", geom.Vec3{X: 500}, nil),
		"past the limit":                 w.Spawn("crates", geom.Vec3{X: math.NaN()}, nil),
		"health: a value must be":        w.Spawn("people", geom.Vec3{}, worlds.Keys{"health": nil}),
		"at least 0":                     w.Scatter("people", -1, ""),
		"pass the limit":                 w.Scatter("people", math.MaxInt, ""),
		`unknown shape "pan"`:            w.Scatter("people", 1, "pan"),
		"not alive":                      w.Despawn(0),
		`did you mean "health"`:          w.Set(person, "helth", 1),
		"health is a number":             w.Set(person, "health", geom.Vec3{}),
		"health must be finite":          w.Set(person, "health", math.Inf(1)),
		"radius must be from":            w.Set(person, "radius", 0),
		"spin of this member":            w.Set(person, "spin", geom.Vec3{}),
		"of length 1":                    w.Set(person, "orientation", geom.Quat{}),
		"not []int":                      w.Set(person, "health", []int{1}),
		`"shapes.gate.enabled"`:          w.Configure("shapes.gate.enable", false),
		"cannot change gradually":        w.Configure("shapes.gate.enabled", false, worlds.Over(time.Second)),
		"at least 0, not -1s":            w.Configure("vars.wave", 1, worlds.Over(-time.Second)),
		"zones.mud.cost must be from":    w.Configure("zones.mud.cost", 0),
		"gives bodies.crates.force no v": w.Configure("bodies.crates.force", geom.Vec3{}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if queued := w.Withdraw(); queued != nil {
		t.Errorf("these were queued: %s", queued)
	}
}

func TestACommandThatComesTooLateIsAnEvent(t *testing.T) {
	w := scenetest.Load(t, depot)
	person := w.Frame().Entities[0].Handle
	succeed(t, w.Despawn(person), w.Set(person, "health", 1), w.Queue(worlds.Command(`{"spawn":{"group":"ghosts"}}`)))
	w.Run(1)
	if late := eventsOf(w, worlds.Refused); len(late) != 2 || !strings.Contains(late[0].Cause, "setting health") || !strings.Contains(late[1].Cause, "ghosts") {
		t.Errorf("the refusals are %v", late)
	}
	if err := w.Despawn(person); !errors.Is(err, ecs.ErrStale) {
		t.Errorf("despawning it again: %v", err)
	}
}

// Whatever is not refused must leave a world that runs on, and that another can follow by its commands.
func TestEveryKindOfEntityTakesCommands(t *testing.T) {
	medley, err := os.ReadFile("testdata/medley.yaml")
	succeed(t, err)
	for name, scene := range map[string]string{"medley": string(medley), "gallery": gallery} {
		w, follower := scenetest.Load(t, scene), scenetest.Load(t, scene)
		for _, g := range w.Groups() {
			_, _ = w.Spawn(g.Name, geom.Vec3{Y: 1}, nil), w.Scatter(g.Name, 2, "")
		}
		seen := map[int32]int{}
		for _, e := range w.Frame().Entities {
			if seen[e.Group]++; seen[e.Group] == 1 && !strings.HasSuffix(w.GroupOf(e.Handle), ".chunks") {
				succeed(t, w.Despawn(e.Handle))
			} else if seen[e.Group] == 2 {
				_, _ = w.Set(e.Handle, "position", e.Position.Add(geom.Vec3{Y: 0.1})), w.Set(e.Handle, "velocity", geom.Vec3{X: 1})
			}
		}
		w.Run(1)
		w.Overlap(nil, geom.Vec3{}, math.Inf(1), nil)
		for _, c := range w.Commands() {
			succeed(t, follower.Queue(c))
		}
		w.Run(3)
		if follower.Run(4); follower.Hash() != w.Hash() {
			t.Errorf("%s went another way by the same commands", name)
		}
	}
}

func TestAWorldCannotChangeUnderALoop(t *testing.T) {
	w := scenetest.Load(t, depot)
	store, handles := w.Entities()
	people, err := w.Members("people")
	succeed(t, err, w.Spawn("people", geom.Vec3{X: 1}, nil), w.Step())
	saved, hash := w.Snapshot(nil), w.Hash()
	var errs []error
	for range w.Events() {
		errs = append(errs, w.Step(), w.Restore(saved))
	}
	for e := range ecs.Each(people, handles.Position) {
		errs = append(errs, w.Step(), w.Restore(saved))
		if store.Despawn(e) == nil || handles.Agent.Remove(store, e) == nil {
			t.Error("the store let a change past the commands")
		}
	}
	if len(errs) != 6 || slices.ContainsFunc(errs, func(err error) bool { return !errors.Is(err, worlds.ErrBusy) }) || w.Hash() != hash {
		t.Errorf("the errors are %v", errs)
	}
	w.Run(1)
}

// Commands come over networks, so no bytes may make a world panic.
func FuzzChanges(f *testing.F) {
	w := scenetest.Load(f, depot)
	start, person := w.Snapshot(nil), w.First("people")
	home, err := w.Field("home")
	succeed(f, err,
		w.Spawn("crates", geom.Vec3{Y: 3}, worlds.Keys{"spin": geom.Vec3{X: 1}, "density": 5}), w.Scatter("people", 3, "pen"),
		w.Set(person, "friend", person), w.Set(person, "home", "gate"), w.Configure("shapes.gate.enabled", false), w.Despawn(person),
	)
	for _, c := range w.Withdraw() {
		f.Add([]byte(c))
	}
	f.Add([]byte(`{"configure":{"path":"vars.wave","value":{"kind":"number","entity":99}}}`))
	f.Add([]byte(`{"set":{"entity":4294967296,"name":"home","value":{"kind":"string","entity":99}}}`))
	f.Fuzz(func(t *testing.T, command []byte) {
		succeed(t, w.Restore(start))
		if w.Queue(command) == nil && w.Step() == nil {
			home.Append(nil, person, 0)
		}
	})
}
