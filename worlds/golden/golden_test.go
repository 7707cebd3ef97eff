package golden

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

var (
	update = flag.Bool("update", false, "write the golden hashes anew")
	once   = flag.Bool("once", false, "run each scene on two threads only")
)

const goldenFile = "hashes.txt"

// goldenRuns is the seconds for which each scene runs: long enough for all that happens in it to have begun.
var goldenRuns = map[string]float64{
	"plaza": 7, "zombies": 10, "garden": 6, "sand": 4, "wall": 1.3, "road": 1.5, "hills": 6, "tree": 2,
	"tear": 1.2, "curtain": 1, "skirt": 1, "clay": 1, "wrinkles": 1, "snakes": 1.5, "station": 63, "siege": 2,
	"../testdata/throng.yaml": 1.5, "../testdata/medley.yaml": 5,
}

// briefRuns is the seconds for which the costly ones run with -short, as under emulation.
var briefRuns = map[string]float64{
	"plaza": 1, "station": 15, "wall": 0.8, "road": 0.6, "clay": 0.3, "wrinkles": 0.1, "siege": 0.5,
	"snakes": 0.4, "tear": 0.7, "skirt": 0.4, "../testdata/throng.yaml": 0.4,
}

func goldenScenes() []string {
	names := slices.Collect(maps.Keys(goldenRuns))
	for _, scene := range worlds.BuiltIns() {
		names = append(names, scene.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func goldenTicks(name string, w scenetest.World) int {
	return int(max(goldenRuns[name], 1) * w.TickRate())
}

// TestGolden runs on every target that the Makefile names, against one table.
func TestGolden(t *testing.T) {
	threads := []int{1, 2, 5}
	if testing.Short() || *update || *once {
		threads = []int{2}
	}
	wanted, err := os.ReadFile(goldenFile)
	if err != nil && !*update {
		t.Fatal(err)
	}
	table := make([]string, len(goldenScenes()))
	t.Run("scene", func(t *testing.T) {
		for i, name := range goldenScenes() {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				for _, n := range threads {
					w := scenetest.Open(t, name, worlds.Threads(n))
					stops := []int{goldenTicks(name, w)}
					if brief, ok := briefRuns[name]; ok {
						stops = slices.Insert(stops, 0, int(brief*w.TickRate()))
					}
					if table[i] = ""; testing.Short() {
						stops = stops[:1]
					}
					for _, tick := range stops {
						w.Run(tick - int(w.Tick()))
						line := fmt.Sprintf("%016x %s at tick %d\n", w.Hash(), name, tick)
						if table[i] += line; !*update && !strings.Contains(string(wanted), line) {
							t.Errorf("on %d threads it gives what is not in %s: %s", n, goldenFile, line)
						}
					}
				}
			})
		}
	})
	if *update {
		if err := os.WriteFile(goldenFile, []byte(strings.Join(table, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// TestNoStateHidesFromSnapshots passes each scene back and forth between two worlds, and holds it to one that is left alone.
func TestNoStateHidesFromSnapshots(t *testing.T) {
	for _, name := range goldenScenes() {
		plain, here, there := scenetest.Open(t, name), scenetest.Open(t, name), scenetest.Open(t, name, worlds.Threads(3))
		var snapshot []byte
		for tick := 0; tick < goldenTicks(name, plain); tick += 3 {
			snapshot = here.Snapshot(snapshot[:0])
			if err := there.Restore(snapshot); err != nil {
				t.Fatal(err)
			}
			here, there = there, here
			here.Run(3)
			if plain.Run(3); here.Hash() != plain.Hash() {
				t.Fatalf("%s goes differently once restored at tick %d", name, tick)
			}
		}
	}
}
