package bench

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

// sized returns a count, or a hundredth of it with -short.
func sized(count int) int {
	if testing.Short() {
		return max(count/100, 2)
	}
	return count
}

// sideOf returns the side of a square of about so many.
func sideOf(count int) int { return int(math.Round(math.Sqrt(float64(count)))) }

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// report gives figures by their units, in place of the time of the whole benchmark.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}

func write(b testing.TB, folder, name, text string) string {
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
		b.Fatal(err)
	}
	return filepath.Join(folder, name)
}

func sceneOf(b testing.TB, text string) string { return write(b, b.TempDir(), "scene.yaml", text) }

// sharedFile returns the whole path of somebody else's file.
func sharedFile(b testing.TB, name string) string {
	path, _ := filepath.Abs(filepath.Join("../../shared/data", name))
	if _, err := os.Stat(path); err != nil {
		b.Skipf("it needs ../shared/data/%s", name)
	}
	return path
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

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// runOnce loads a scene, and returns the mean time of its first ticks and the heap that it then holds.
func runOnce(b testing.TB, scene string, ticks, threads int) (tickMS, bytes float64) {
	before := liveHeap()
	w := load(b, scene, worlds.Threads(threads))
	defer w.Close()
	runtime.GC()
	return ms(step(b, w, ticks)) / float64(ticks), liveHeap() - before
}

// bests is the least time that each tick has taken. Runs are the same to the bit, so the rest was the machine's.
type bests []time.Duration

func newBests(ticks int) bests { return slices.Repeat(bests{time.Hour}, ticks) }

func (times bests) run(b testing.TB, w *worlds.World) {
	for tick := range times {
		times[tick] = min(times[tick], step(b, w, 1))
	}
}

func (times bests) report(b *testing.B) {
	var all time.Duration
	for _, spent := range times {
		all += spent
	}
	report(b, map[string]float64{"ms/tick": ms(all) / float64(len(times)), "ms/worst-tick": ms(slices.Max(times))})
}

// replay runs the same ticks three times, and takes the least time of each.
func replay(b *testing.B, w *worlds.World, ticks int) {
	defer w.Close()
	start, times := w.Snapshot(nil), newBests(sized(ticks))
	for range 3 {
		if err := w.Restore(start); err != nil {
			b.Fatal(err)
		}
		times.run(b, w)
	}
	times.report(b)
}
