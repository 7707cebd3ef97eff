package worlds_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

// assets stands for a game's embedded files.
var assets = fstest.MapFS{"yard.yaml": {Data: []byte(`
agents:
  guards:
    spawn: {points: [[0, 0, 0], [20, 0, 0]]}
    behaviour:
      vars: {noise: [0, 0, 0]}
      states:
        watch: {}
        search: {steer: [{seek: noise}]}
      transitions:
        - {from: watch, to: search, event: crash, do: [{set: {noise: event.position}}]}
        - {from: search, to: watch, when: arrived}
`)}}

func Example() {
	w, err := worlds.Load("plaza") // a scene file, or a built-in name
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	err = w.Send("alarm")
	for err == nil && w.Tick() < 30 {
		err = w.Step() // one fixed tick
	}
	fmt.Println(len(w.Frame().Entities), "people;", err)
	// Output: 2000 people; <nil>
}

func ExampleWorld_Send() {
	w, err := worlds.Load("yard.yaml", worlds.FS(assets))
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	if err := w.Send("crash", worlds.Within(10, geom.Vec3{X: 3})); err != nil {
		log.Fatal(err)
	}
	for range 150 {
		if err := w.Step(); err != nil {
			log.Fatal(err)
		}
		for e := range w.Events() {
			fmt.Printf("guard %d %v to %s: %s\n", e.ID, e.Kind, e.To, e.Cause)
		}
	}
	// Output:
	// guard 0 transitioned to search: event crash
	// guard 0 transitioned to watch: when arrived
}

func ExampleWorld_Restore() {
	w, err := worlds.Load("plaza")
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	saved := w.Snapshot(nil)
	var hashes [2]uint64
	for i := range hashes {
		if err := w.Restore(saved); err != nil {
			log.Fatal(err)
		}
		if err := w.Step(); err != nil {
			log.Fatal(err)
		}
		hashes[i] = w.Hash()
	}
	fmt.Println(w.Tick(), hashes[0] == hashes[1])
	// Output: 1 true
}

func ExampleRead() {
	w, err := worlds.Load("yard.yaml", worlds.FS(assets))
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	distance, err := worlds.Read[float64](w, "distance([5, 0, 0])")
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range w.Frame().Entities {
		fmt.Printf("guard %d is %g m away\n", e.ID, distance.Of(e.Handle))
	}
	// Output:
	// guard 0 is 5 m away
	// guard 1 is 15 m away
}
