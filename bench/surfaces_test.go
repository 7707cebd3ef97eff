package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkWalkers has 100,000 on 500,000 faces, on two threads. A hop's first tick is its worst,
// and the ticks go on until the rows have strayed furthest from their order and are sorted again.
func BenchmarkWalkers(b *testing.B) {
	for name, steering := range map[string]string{"random": "[]", "fleeing": "[{flee: nearest(few)}]"} {
		b.Run(name, func(b *testing.B) {
			w := load(b, write(b, b.TempDir(), "scene.yaml", `
shapes: {ring: {torus: [160, 80], cells: [1000, 500]}}
walkers:
  few: {surface: ring, spawn: {count: 100}}
  many: {surface: ring, spawn: {count: 99900}, steer: `+steering+`}`), worlds.Threads(2))
			replay(b, w, 270)
		})
	}
}

// BenchmarkSand has balls on sand with a vertex every 10 cm, on two threads.
func BenchmarkSand(b *testing.B) {
	for _, c := range [][2]int{{1000, 1000}, {1000, 2000}, {100, 1000}} {
		balls, side := c[0], c[1]
		b.Run(fmt.Sprintf("balls=%d/vertices=%d", balls, side*side), func(b *testing.B) {
			w := load(b, write(b, b.TempDir(), "scene.yaml", fmt.Sprintf(`
sand: {dune: {shape: {plane: [%d, %[1]d], cells: %d}}}
balls: {all: {surface: dune, spawn: {count: %d}, radius: 0.1..0.6}}`, side/10, side-1, balls)), worlds.Threads(2))
			defer w.Close()
			step(b, w, 60)
			b.ReportMetric(ms(min(step(b, w, 100), step(b, w, 100), step(b, w, 100)))/100, "ms/tick")
			b.ReportMetric(0, "ns/op")
		})
	}
}
