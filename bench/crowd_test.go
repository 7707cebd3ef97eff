package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

const throngScene = `
agents:
  people:
    spawn: {points: people.csv}
    behaviour:
      states:
        walk: {steer: [{seek: {target: goal}}]}
        stand: {}
      transitions:
        - {from: walk, to: stand, when: arrived}
`

// throng writes a scene of side² people at 1 per m², each bound for far away in +x or -x, and returns its folder.
func throng(b testing.TB, side int) string {
	folder, draw := b.TempDir(), rand.New(rand.NewPCG(1, 2))
	rows := []byte("x,y,z,goal.x,goal.y,goal.z\n")
	for i := range side * side {
		x, z := float64(i/side-side/2)+0.4*draw.Float64(), float64(i%side-side/2)+0.4*draw.Float64()
		rows = fmt.Appendf(rows, "%.4f,0,%.4f,%.4f,0,%.4f\n", x, z, x+float64(draw.IntN(2)*1000-500), z)
	}
	write(b, folder, "people.csv", string(rows))
	write(b, folder, "scene.yaml", throngScene)
	return folder
}

func write(b testing.TB, folder, name, text string) string {
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
		b.Fatal(err)
	}
	return filepath.Join(folder, name)
}

func load(b testing.TB, scene string, with ...worlds.Option) *worlds.World {
	w, err := worlds.Load(scene, with...)
	if err != nil {
		b.Fatal(err)
	}
	return w
}

func step(b testing.TB, w *worlds.World, ticks int) time.Duration {
	start := time.Now()
	for range ticks {
		if err := w.Step(); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(start)
}

// tickMS returns the mean time of a scene's first ticks, in the best of three runs.
func tickMS(b *testing.B, scene string, ticks int, with ...worlds.Option) float64 {
	best := time.Hour
	for range 3 {
		w := load(b, scene, with...)
		runtime.GC()
		best = min(best, step(b, w, ticks))
		w.Close()
	}
	return best.Seconds() * 1000 / float64(ticks)
}

// peerMS returns the best of three runs of a driver in the folder $JOSTLE_PEERS.
func peerMS(b *testing.B, peer string, args ...string) (best float64) {
	if os.Getenv("JOSTLE_PEERS") == "" {
		b.Skip("JOSTLE_PEERS is not set; make bench builds the peers and sets it")
	}
	for run := range 3 {
		said, err := exec.Command(filepath.Join(os.Getenv("JOSTLE_PEERS"), peer), args...).Output()
		ms, unread := strconv.ParseFloat(strings.TrimSpace(string(said)), 64)
		if err != nil || unread != nil {
			b.Fatalf("%s said %q: %v", peer, said, err)
		}
		if run == 0 || ms < best {
			best = ms
		}
	}
	return best
}

// BenchmarkBesideRVO2 sets our whole tick beside RVO2's avoidance alone, on one thread each.
func BenchmarkBesideRVO2(b *testing.B) {
	folder := throng(b, 316)
	theirs := peerMS(b, "rvo2", filepath.Join(folder, "people.csv"), "60")
	ours := tickMS(b, filepath.Join(folder, "scene.yaml"), 60, worlds.Threads(1))
	b.ReportMetric(ours, "ms/tick")
	b.ReportMetric(theirs, "RVO2-ms/tick")
	b.ReportMetric(theirs/ours, "x-RVO2")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkScaling(b *testing.B) {
	scene := filepath.Join(throng(b, 316), "scene.yaml")
	one, two := tickMS(b, scene, 60, worlds.Threads(1)), tickMS(b, scene, 60, worlds.Threads(2))
	million := tickMS(b, filepath.Join(throng(b, 1000), "scene.yaml"), 20, worlds.Threads(1))
	b.ReportMetric(one/two, "x-on-two-threads")
	b.ReportMetric(million/one, "x-time-for-10x-agents")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkMemory weighs the live heap of a million agents, their scratch and their CSV file included.
func BenchmarkMemory(b *testing.B) {
	scene := filepath.Join(throng(b, 1000), "scene.yaml")
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, w := heap(), load(b, scene)
	defer w.Close()
	step(b, w, 3)
	b.ReportMetric((heap()-before)/1e6, "bytes/agent")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkTick is for profiling. Each run of 60 ticks starts from the same snapshot.
func BenchmarkTick(b *testing.B) {
	w := load(b, filepath.Join(throng(b, 316), "scene.yaml"), worlds.Threads(1))
	defer w.Close()
	start, spent := w.Snapshot(nil), time.Duration(0)
	for b.Loop() {
		if err := w.Restore(start); err != nil {
			b.Fatal(err)
		}
		spent += step(b, w, 60)
	}
	b.ReportMetric(float64(spent)/float64(b.N*60*316*316), "ns/agent")
}
