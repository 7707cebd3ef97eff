package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/worlds"
)

const hikeScene = `
terrain: {plane: [160, 160], cells: [160, 160], displace: "3 * noise(x / 12, z / 12) + 0.2 * noise(x, z)"}
agents:
  people:
    spawn: {count: %d}
    character: {foot_ik: true}
    preferred_speed: 0.5..3.5
    steer: [{wander: {}}]
`

// BenchmarkCharacters has 5,000 of the built-in character walk and run over hills, with foot IK, on two threads.
// To pose them is to make a frame, and every bone of everyone in it.
func BenchmarkCharacters(b *testing.B) {
	const threads, perPart = 2, 50
	w, pool := load(b, sceneOf(b, fmt.Sprintf(hikeScene, sized(5000))), worlds.Threads(threads)), parallel.NewPool(threads)
	defer w.Close()
	defer pool.Close()
	step(b, w, 30)
	var stepping, posing time.Duration
	posers, ticks := make([]worlds.Poser, threads), sized(90)
	for range ticks {
		stepping += step(b, w, 1)
		start, frame := time.Now(), w.Frame()
		pool.Run(len(frame.Entities)/perPart, func(worker, part int) {
			for i := range perPart {
				frame.Pose(&frame.Entities[part*perPart+i], &posers[worker])
			}
		})
		posing += time.Since(start)
	}
	report(b, map[string]float64{"ms/tick": ms(stepping) / float64(ticks), "ms/pose": ms(posing) / float64(ticks)})
}
