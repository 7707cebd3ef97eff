package worlds_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func TestASteadyTickOfSurfacesOrCarriedFragmentsAllocatesNothing(t *testing.T) {
	const carried = `
		gravity: [0, 0, 0]
		obstacles: [wall, {box: [1, 1, 1], at: [9, 0, 9], keys: [{time: 0s}, {time: 60s, move: [9, 0, 0]}]}]
		agents: {people: {spawn: {points: [[0, 0, 3]]}, steer: [seek: [0, 0, -9]]}}
		bodies:
		  wall:
		    shape: {box: [6, 2, 0.5], at: [0, 1, 0]}
		    fracture: {chunks: 3, fragments: 60}
		    activation: {threshold: 100}
		    chunk_keys: [{keys: [{time: 0s}, {time: 60s, move: [0, 0, 1]}]}]`
	for name, w := range map[string]scenetest.World{
		"garden": scenetest.Open(t, "garden", worlds.Threads(1)),
		"sand":   scenetest.Open(t, "sand", worlds.Threads(1)),
		"wall":   scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(carried)), worlds.Threads(1)),
	} {
		w.Run(300)
		// A run is long enough to hold a hop's first tick.
		allocations := testing.AllocsPerRun(5, func() {
			for range 20 {
				if err := w.Step(); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations != 0 {
			t.Errorf("twenty ticks of %s allocate %g times", name, allocations)
		}
	}
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	w := scenetest.Open(t, "zombies", worlds.Threads(1))
	w.Run(5)
	saved := w.Snapshot(nil)
	allocations := testing.AllocsPerRun(5, func() {
		if saved = w.Snapshot(saved[:0]); w.Restore(saved) != nil {
			t.Fatal("it refused its own snapshot")
		}
	})
	if allocations != 0 {
		t.Errorf("a snapshot and a restore allocate %g times", allocations)
	}
}
