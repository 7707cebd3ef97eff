package bench

import (
	"runtime"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

// solvers is a scene for each, its usual size, and for how many ticks it is timed.
var solvers = []struct {
	name        string
	size, ticks int
	scene       func(b testing.TB, size int) string
}{
	{"crowd", 100_000, 20, func(b testing.TB, people int) string { return throng(b, people, 1) }},
	{"level", 2000, 90, levelCrowd},
	{"walkers", 100_000, 45, func(b testing.TB, walkers int) string { return ringOfWalkers(b, walkers, walkers*5/2, "[]") }},
	{"sand", 1000, 60, func(b testing.TB, balls int) string { return dune(b, balls, 250*balls) }},
	{"hulls", 2000, 100, func(b testing.TB, hulls int) string { scene, _ := pile(b, hulls); return scene }},
	{"cloth", 128 * 128, 60, func(b testing.TB, points int) string { return hungSheet(b, points, false) }},
	{"solid", 20_250, 60, clampedCube},
	{"drape", 48 * 48, 45, func(b testing.TB, cells int) string { return drapedSheets(b, max(cells/(48*48), 1), cells) }},
}

// BenchmarkScaling runs each solver on two threads, and at ten times its size. The runs that those are
// compared with come before and after them, so that a drift in the machine's speed cancels.
func BenchmarkScaling(b *testing.B) {
	for _, s := range solvers {
		b.Run(s.name, func(b *testing.B) {
			needTwoCores(b)
			usual, ticks := s.scene(b, sized(s.size)), sized(s.ticks)
			one, bytes := runOnce(b, usual, ticks, 1)
			two, _ := runOnce(b, usual, ticks, 2)
			large, largeBytes := runOnce(b, s.scene(b, 10*sized(s.size)), ticks, 1)
			twoAgain, _ := runOnce(b, usual, ticks, 2)
			oneAgain, _ := runOnce(b, usual, ticks, 1)
			one, two = (one+oneAgain)/2, (two+twoAgain)/2
			report(b, map[string]float64{
				"ms/tick": one, "ms/tick-on-two": two, "x-on-two": one / two,
				"MB": bytes / 1e6, "x-time": large / one, "x-memory": largeBytes / bytes,
			})
		})
	}
}

func needTwoCores(b *testing.B) {
	if runtime.GOMAXPROCS(0) < 2 {
		b.Skip("it needs two cores")
	}
}

// BenchmarkBuiltIn runs each built-in scene from start to end on two threads. It loads each run anew, so no cache is warm.
func BenchmarkBuiltIn(b *testing.B) {
	for _, scene := range worlds.BuiltIns() {
		b.Run(scene.Name, func(b *testing.B) {
			needTwoCores(b)
			var times bests
			var length time.Duration
			for range 3 {
				w := load(b, scene.Name, worlds.Threads(2))
				if times == nil {
					times, length = newBests(sized(int(w.Duration()))), time.Duration(float64(time.Second)/w.TickRate())
				}
				runtime.GC()
				times.run(b, w)
				w.Close()
			}
			late := 0.0
			for _, spent := range times {
				if spent > length {
					late++
				}
			}
			times.report(b)
			report(b, map[string]float64{"ms/length": ms(length), "ticks": float64(len(times)), "late-ticks": late})
		})
	}
}
