package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

const slab = `
bodies:
  slab:
    shape: {box: [20, 1, 20]}
    fracture: {chunks: 10, fragments: %d}
    activation: {threshold: 1000}
    chunk_keys: [{keys: [{time: 0s}, {time: 60s, move: [0, 30, 0], turn: [0, 90, 0]}]}]
`

// BenchmarkFracture times the whole loading of a slab of 5,000 fragments, on one thread.
func BenchmarkFracture(b *testing.B) {
	scene, best := sceneOf(b, fmt.Sprintf(slab, sized(5000))), time.Hour
	for range 3 {
		start := time.Now()
		load(b, scene, worlds.Threads(1)).Close()
		best = min(best, time.Since(start))
	}
	report(b, map[string]float64{"ms": ms(best)})
}

// BenchmarkCarried has 50,000 fragments on chunks that all move and turn, on two threads.
func BenchmarkCarried(b *testing.B) {
	replay(b, load(b, sceneOf(b, fmt.Sprintf(slab, sized(50_000))), worlds.Threads(2)), 100)
}
