package worlds_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

const (
	mine = `
		vars: {dug: 0}
		agents:
		  miners: {spawn: {count: 600}, behaviour: miner.fsm.yaml}
		  ghosts: {vars: {age: 0}}`
	miner = `
		needs: [dig, drift, ore, worth]
		states:
		  work: {enter: [{dig: {depth: 1 + index % 2}}], steer: [{drift: [2, 0, 0]}]}
		  rich: {final: true, enter: [dig]}
		transitions:
		  - {from: work, to: rich, when: worth(ore) >= 60}
		  - {from: work, to: work, after: 0.1s}`
)

// mining has one of each kind of code.
var mining = worlds.Extend("mining 1", func(h *worlds.Host) error {
	store, _ := h.Entities()
	ore, total := ecs.Register[float64](store, "ore"), ecs.NewResource[float64](store, "ore in all")
	h.Give("miners", ore.ID())
	worlds.AddName(h, "ore", func(e ecs.Entity) float64 { return *ore.Get(store, e) })
	type sale struct {
		Amount    float64
		UnitPrice float64 `default:"10"`
	}
	worlds.AddFunction(h, "worth", func(_ ecs.Entity, s sale) float64 { return s.Amount * s.UnitPrice })
	type digging struct {
		Depth float64 `default:"0"`
	}
	worlds.AddAction(h, "dig", func(w *worlds.World, e ecs.Entity, d digging) error {
		*ore.Get(store, e) += d.Depth
		if *total += d.Depth; d.Depth == 0 && h.Random(e, "haunt") < 0.1 {
			return w.Spawn("ghosts", geom.Vec3{Z: 100}, nil)
		}
		return nil
	})
	worlds.AddForce(h, "drift", func(_ ecs.Entity, a struct{ By geom.Vec3 }) (geom.Vec3, bool) { return a.By, true })
	age := worlds.AddReader[float64](h, "age")
	h.AddSystem(worlds.BeforePhysics, func(w *worlds.World) error {
		if eldest := w.First("ghosts"); eldest != 0 {
			return w.Set(eldest, "age", age.Of(eldest)+1)
		}
		return nil
	})
	return nil
})

func openMine(t *testing.T, with ...worlds.Option) scenetest.World {
	return scenetest.Open(t, "scene.yaml", append(with, worlds.FS(scenetest.Files(mine, "miner.fsm.yaml", miner)), mining)...)
}

func TestTheHostsCodeRuns(t *testing.T) {
	w := openMine(t, worlds.Set("agents.miners.collide", "false"), worlds.Set("agents.miners.avoidance", "false"))
	if all := w.Run(6); math.Abs(all[0].Velocity.X-2*0.2) > 1e-6 {
		t.Errorf("2 m/s² for 0.2 s gave %v", all[0].Velocity)
	}
	w.Run(24)
	store, _ := w.Entities()
	ghosts := w.Numbers("age")
	if total := *ecs.Resource[float64](store, "ore in all"); total != 600*6 || len(ghosts) < 40 || len(ghosts) > 80 || ghosts[0] < 20 || ghosts[1] != 0 {
		t.Errorf("%g was dug, and the ghosts are %v", total, ghosts)
	}
	if len(w.Commands()) != 0 {
		t.Errorf("the host's code made the inputs %s", w.Commands())
	}
	if allocations := testing.AllocsPerRun(20, func() { _ = w.Step() }); allocations != 0 {
		t.Errorf("a tick allocates %g times", allocations)
	}
}

func TestARecordingNeedsItsExtensions(t *testing.T) {
	var tape bytes.Buffer
	w, recorder := openMine(t, worlds.Threads(3)), record.New(&tape)
	succeed(t, w.Watch(recorder))
	w.Run(5)
	succeed(t, w.Reload("miner.fsm.yaml", scenetest.Files(strings.Replace(miner, "60", "50", 1))["scene.yaml"].Data))
	w.Run(20)
	succeed(t, recorder.Close())
	recording, err := record.Open(bytes.NewReader(tape.Bytes()), int64(tape.Len()))
	succeed(t, err)
	other := worlds.Extend("other", func(*worlds.Host) error { return nil })
	for want, with := range map[string][]worlds.Option{`needs the extension "mining 1"`: {other}, `given ["mining 1" "other"]`: {mining, other}} {
		if _, err := recording.Replay(with...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	replay, err := recording.Replay(mining, worlds.Threads(1))
	succeed(t, err)
	defer replay.World.Close()
	if succeed(t, replay.Goto(25)); replay.World.Hash() != w.Hash() || len(w.Numbers("age")) == 0 {
		t.Error("the replay went another way, or had no ghosts")
	}
}

// Run it with -race.
func TestManyWorldsShareNothingAndLeaveNothing(t *testing.T) {
	var all sync.WaitGroup
	before, hashes := runtime.NumGoroutine(), make([]uint64, 4)
	for i := range hashes {
		all.Go(func() {
			w, err := worlds.Load("scene.yaml", worlds.FS(scenetest.Files(mine, "miner.fsm.yaml", miner)), mining, worlds.Threads(i+1))
			if err != nil {
				t.Error(err)
				return
			}
			defer w.Close()
			for z := range 10 {
				hit, _ := w.Ray(geom.Vec3{X: -50, Y: 1, Z: float64(z)}, geom.Vec3{X: 50, Y: 1, Z: float64(z)}, nil)
				err = errors.Join(err, w.Despawn(hit.Entity), w.Step(), w.Restore(w.Snapshot(nil)))
			}
			// A reload that is queued has a world of its own.
			if hashes[i], err = w.Hash(), errors.Join(err, w.Reload("miner.fsm.yaml", w.Source().Files["miner.fsm.yaml"])); err != nil {
				t.Error(err)
			}
		})
	}
	if all.Wait(); len(slices.Compact(hashes)) != 1 {
		t.Errorf("the hashes are %x", hashes)
	}
	// A goroutine is counted for a moment after it has said that it is done.
	for try := 0; runtime.NumGoroutine() > before; try++ {
		if time.Sleep(time.Millisecond); try == 10_000 {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestSlipsInAnExtensionAreErrorsOfLoading(t *testing.T) {
	type reach struct{ MaxRange float64 }
	idle := func(*worlds.World, ecs.Entity, reach) error { return nil }
	for _, c := range []struct {
		action, want string
		setup        func(*worlds.Host)
	}{
		{"{poke: {max_rang: 1}}", `1:79: unknown key "max_rang"; did you mean "max_range"`, nil},
		{"poke", `poke needs "max_range"`, nil},
		{"{poke: [1, 2, 3]}", "a number", nil},
		{"{poke: 1}", "has been added already", func(h *worlds.Host) { worlds.AddAction(h, "poke", idle) }},
		{"{poke: 1}", "is no name", func(h *worlds.Host) { worlds.AddAction(h, "a b", idle) }},
		{"{poke: 1}", "in a struct", func(h *worlds.Host) { worlds.AddFunction(h, "f", func(ecs.Entity, int) bool { return true }) }},
		{"{poke: 1}", "not int", func(h *worlds.Host) {
			worlds.AddFunction(h, "f", func(ecs.Entity, struct{ N int }) bool { return true })
		}},
		{"{poke: 1}", `did you mean "people"`, func(h *worlds.Host) { h.Give("peple") }},
		{"{poke: 1}", "only the components that an extension", func(h *worlds.Host) { _, own := h.Entities(); h.Give("people", own.Body.ID()) }},
		{"{poke: 1}", "a point of the tick", func(h *worlds.Host) { h.AddSystem(9, nil) }},
		{"{poke: 1}", `reading "mana"`, func(h *worlds.Host) { worlds.AddReader[float64](h, "mana") }},
		{"{poke: bad}", "bad gave NaN, for id 0", func(h *worlds.Host) { worlds.AddName(h, "bad", func(ecs.Entity) float64 { return math.NaN() }) }},
	} {
		scene := "agents: {people: {spawn: {count: 1}, behaviour: {states: {a: {enter: [" + c.action + "]}}}}}"
		_, err := worlds.Load("scene.yaml", worlds.FS(scenetest.Files(scene)), worlds.Extend("game", func(h *worlds.Host) error {
			if worlds.AddAction(h, "poke", idle); c.setup != nil {
				c.setup(h)
			}
			return nil
		}))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestASystemCannotBreakTheWorld(t *testing.T) {
	var deed func(*worlds.World, *ecs.World, ecs.Entity) error
	var mark ecs.Component[int32]
	w := scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(depot)), worlds.Extend("game", func(h *worlds.Host) error {
		store, _ := h.Entities()
		mark = ecs.Register[int32](store, "mark")
		h.AddSystem(worlds.BeforeSteering, func(w *worlds.World) error { return deed(w, store, w.First("people")) })
		return nil
	}))
	_, handles := w.Entities()
	start, own := w.Snapshot(nil), errors.New("out of cheese")
	for want, try := range map[string]func(*worlds.World, *ecs.World, ecs.Entity) error{
		"middle of a tick": func(w *worlds.World, _ *ecs.World, _ ecs.Entity) error { return w.Step() },
		"in the middle":    func(w *worlds.World, _ *ecs.World, _ ecs.Entity) error { return w.Restore(start) },
		"do it twice": func(w *worlds.World, _ *ecs.World, _ ecs.Entity) error {
			return w.Queue(worlds.Command(`{"send":"a"}`))
		},
		"only World.Despawn": func(_ *worlds.World, s *ecs.World, e ecs.Entity) error { return s.Despawn(e) },
		"only the comp":      func(_ *worlds.World, s *ecs.World, e ecs.Entity) error { return handles.Agent.Remove(s, e) },
		"without its Commit": func(_ *worlds.World, s *ecs.World, _ ecs.Entity) error { s.Defer(); return nil },
		"cheese, in tick 1":  func(*worlds.World, *ecs.World, ecs.Entity) error { return own },
	} {
		deed = try
		if err := w.Step(); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, own) != strings.HasPrefix(want, "cheese") {
			t.Errorf("got %v, want %s", err, want)
		}
		succeed(t, w.Restore(start))
	}
	deed = func(*worlds.World, *ecs.World, ecs.Entity) error { panic(own) }
	func() {
		defer func() { _ = recover() }()
		_ = w.Step()
	}()
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "a panic") {
		t.Errorf("after a panic: %v", err)
	}
	succeed(t, w.Restore(start))
	deed = func(w *worlds.World, s *ecs.World, e ecs.Entity) error {
		return errors.Join(mark.Add(s, e, 7), s.Despawn(s.Spawn(mark.ID())), w.Set(e, "position", geom.Vec3{X: 3}), w.Despawn(w.First("crates")))
	}
	store, _ := w.Entities()
	if all := w.Run(1); len(all) != 1 || all[0].Position.X != 3 || *mark.Get(store, all[0].Handle) != 7 {
		t.Errorf("what a system may do gave %v", all)
	}
}

// A world that is restored before every tick has no scratch to lean on, so it finds any that a change has left stale.
func TestEveryPointOfTheTickTakesChanges(t *testing.T) {
	medley, err := os.ReadFile("testdata/medley.yaml")
	succeed(t, err)
	churn := worlds.Extend("churn", func(h *worlds.Host) error {
		for point := range worlds.AfterPhysics + 1 {
			h.AddSystem(point, func(w *worlds.World) error {
				if w.Tick()%4 != int64(point) {
					return nil
				}
				// Some kinds refuse these, which is as good.
				for _, g := range w.Groups() {
					_, _ = w.Spawn(g.Name, geom.Vec3{X: h.Random(0, g.Name), Y: 1}, nil), w.Despawn(w.First(g.Name))
				}
				for _, hit := range w.Overlap(nil, geom.Vec3{}, 2, nil) {
					_ = w.Set(hit.Entity, "position", hit.At.Add(geom.Vec3{X: 0.5, Y: 0.5}))
				}
				return w.Send("fall")
			})
		}
		return nil
	})
	for _, scene := range []string{string(medley), gallery} {
		files := worlds.FS(scenetest.Files(scene))
		w := scenetest.Open(t, "scene.yaml", files, churn, worlds.Threads(3))
		for range 8 {
			fresh := scenetest.Open(t, "scene.yaml", files, churn, worlds.Threads(1))
			if succeed(t, fresh.Restore(w.Snapshot(nil)), fresh.Step(), w.Step()); fresh.Hash() != w.Hash() {
				t.Fatalf("tick %d differs in a fresh world", w.Tick())
			}
		}
	}
}
