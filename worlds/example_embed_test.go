package worlds_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
	"github.com/jostle/jostle/worlds/record"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// yard returns a floor with two guards on it, and no crates yet.
func yard() *worlds.Scene {
	s := new(worlds.Scene)
	s.Set("shapes.floor.plane", []int{40, 40})
	s.Set("terrain", "floor")
	s.Set("agents.guards.spawn.points", []geom.Vec3{{}, {X: 5}})
	s.Set("agents.guards.vars.health", 100)
	s.Set("bodies.crates", worlds.Keys{"shape": worlds.Keys{"box": []int{1, 1, 1}}, "spawn": worlds.Keys{"count": 0}})
	return s
}

func ExampleScene() {
	var s worlds.Scene
	s.Set("terrain.plane", []int{40, 40})
	s.Set("agents.people", worlds.Keys{"spawn": worlds.Keys{"count": 50}, "preferred_speed": "1.1..1.5"})
	s.Add("agents.people.steer", worlds.Keys{"seek": geom.Vec3{X: 10}})
	s.Add("timeline", worlds.Keys{"time": 5 * time.Second, "spawn": worlds.Keys{"group": "people", "count": 20}})
	w, err := s.Load()
	check(err)
	defer w.Close()
	fmt.Println(len(w.Frame().Entities), "people")
	// Output: 50 people
}

func ExamplePacer() {
	w, err := worlds.Load("plaza")
	check(err)
	defer w.Close()

	var pacer worlds.Pacer
	for range 100 { // frames
		elapsed := time.Second / 144
		for range pacer.Ticks(elapsed, w.TickRate()) {
			check(w.Step()) // give commands before it, and read events after
		}
		for _, e := range w.Frame().Entities {
			pose, _ := w.Pose(e.Handle, pacer.Alpha())
			_ = pose // draw it there
		}
	}
	fmt.Printf("%d ticks, and %.2f of the next\n", w.Tick(), pacer.Alpha())
	// Output: 20 ticks, and 0.83 of the next
}

func ExampleWorld_Spawn() {
	w, err := yard().Load()
	check(err)
	defer w.Close()

	check(w.Spawn("crates", geom.Vec3{Y: 3, Z: 5}, worlds.Keys{"velocity": geom.Vec3{Y: -10}}))
	check(w.Despawn(w.First("guards")))
	check(w.Configure("gravity", geom.Vec3{Y: -1.6}))
	for range 10 {
		check(w.Step())
		for e := range w.Events(worlds.Spawned, worlds.Despawned) {
			fmt.Println(e.Kind, "id", e.ID, "of", e.Group)
		}
		for e := range w.Events(worlds.Struck) {
			fmt.Printf("%s hit the %s with %.0f kN·s\n", e.Group, e.Other.Shape, e.Impulse/1000)
		}
	}
	// Output:
	// spawned id 2 of crates
	// despawned id 0 of guards
	// crates hit the floor with 10 kN·s
}

func ExampleWorld_Ray() {
	w, err := yard().Load()
	check(err)
	defer w.Close()
	health, err := worlds.Read[float64](w, "health")
	check(err)

	hit, found := w.Ray(geom.Vec3{X: 9, Y: 1}, geom.Vec3{Y: 1}, nil)
	if found && w.GroupOf(hit.Entity) == "guards" {
		check(w.Set(hit.Entity, "health", health.Of(hit.Entity)-30))
	}
	check(w.Step())
	onlyGuards := func(e ecs.Entity) bool { return w.GroupOf(e) == "guards" }
	for _, near := range w.Overlap(nil, hit.At, 6, onlyGuards) {
		fmt.Printf("health %g, %.1f m away\n", health.Of(near.Entity), near.Distance)
	}
	// Output:
	// health 100, 5.0 m away
	// health 70, 0.0 m away
}

func ExampleExtend() {
	type Torch struct{ Fuel float64 }
	type Refill struct {
		Fuel float64 `default:"1"`
	}
	torches := worlds.Extend("torches 1", func(h *worlds.Host) error {
		store, _ := h.Entities()
		torch := ecs.Register[Torch](store, "torch")
		h.Give("guards", torch.ID())

		worlds.AddName(h, "fuel", func(e ecs.Entity) float64 { return torch.Get(store, e).Fuel })
		worlds.AddAction(h, "refill", func(_ *worlds.World, e ecs.Entity, args Refill) error {
			torch.Get(store, e).Fuel += args.Fuel
			return nil
		})
		lit := store.Query(torch.ID())
		h.AddSystem(worlds.AfterPhysics, func(w *worlds.World) error {
			for _, t := range ecs.Each(lit, torch) {
				t.Fuel -= 1 / w.TickRate()
			}
			return nil
		})
		return nil
	})

	s := yard()
	s.Add("agents.guards.behaviour.states.watch.enter", worlds.Keys{"refill": "1 + index"})
	s.Set("agents.guards.behaviour.states.grope", nil)
	s.Add("agents.guards.behaviour.transitions", worlds.Keys{"from": "watch", "to": "grope", "when": "fuel < 0.01"})
	w, err := s.Load(torches)
	check(err)
	defer w.Close()
	for range 90 {
		check(w.Step())
		for e := range w.Events() {
			fmt.Printf("tick %d: guard %d %v to %s, %s\n", w.Tick(), e.ID, e.Kind, e.To, e.Cause)
		}
	}
	// Output:
	// tick 31: guard 0 transitioned to grope, when fuel < 0.01
	// tick 61: guard 1 transitioned to grope, when fuel < 0.01
}

func ExampleWorld_Watch() {
	w, err := yard().Load()
	check(err)
	defer w.Close()

	var file bytes.Buffer
	recorder := record.New(&file)
	check(w.Watch(recorder))
	check(w.Scatter("guards", 10, ""))
	check(w.Step())
	check(recorder.Close())

	recording, err := record.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	check(err)
	replay, err := recording.Replay() // with the extensions that the world had
	check(err)
	defer replay.World.Close()
	check(replay.Step())
	fmt.Println(len(replay.World.Frame().Entities), replay.World.Hash() == w.Hash())
	// Output: 12 true
}
