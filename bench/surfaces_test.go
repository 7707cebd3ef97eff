package bench

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/worlds"
)

// ringOfWalkers writes a scene of so many on a torus of so many faces. One in a thousand is of the few.
func ringOfWalkers(b testing.TB, walkers, faces int, steering string) string {
	tube, few := sideOf(faces/2), max(walkers/1000, 1)
	return sceneOf(b, fmt.Sprintf(`
shapes: {ring: {torus: [%g, %g], cells: [%d, %d]}}
walkers:
  few: {surface: ring, spawn: {count: %d}}
  many: {surface: ring, spawn: {count: %d}, steer: %s}`, 0.32*float64(tube), 0.16*float64(tube), 2*tube, tube, few, walkers-few, steering))
}

// BenchmarkWalkers has 100,000 on 500,000 faces, on two threads. A hop's first tick is its worst,
// and the ticks go on until the rows have strayed furthest from their order and are sorted again.
func BenchmarkWalkers(b *testing.B) {
	for name, steering := range map[string]string{"random": "[]", "fleeing": "[{flee: nearest(few)}]"} {
		b.Run(name, func(b *testing.B) {
			replay(b, load(b, ringOfWalkers(b, sized(100_000), sized(500_000), steering), worlds.Threads(2)), 270)
		})
	}
}

// dune writes a scene of balls on a square of sand with a vertex every 10 cm.
func dune(b testing.TB, balls, vertices int) string {
	side := sideOf(vertices)
	return sceneOf(b, fmt.Sprintf(`
sand: {dune: {shape: {plane: [%g, %[1]g], cells: %d}}}
balls: {all: {surface: dune, spawn: {count: %d}, radius: 0.1..0.6}}`, float64(side)/10, side-1, balls))
}

// BenchmarkSand shows that a tick's cost follows the balls, and not the sand. It is on two threads.
func BenchmarkSand(b *testing.B) {
	for _, c := range [][2]int{{1000, 1e6}, {1000, 4e6}, {100, 1e6}} {
		b.Run(fmt.Sprintf("%d_on_%d", c[0], c[1]), func(b *testing.B) {
			w := load(b, dune(b, sized(c[0]), sized(c[1])), worlds.Threads(2))
			step(b, w, 60)
			replay(b, w, 100)
		})
	}
}
