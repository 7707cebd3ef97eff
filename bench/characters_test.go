package bench

import (
	"testing"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/worlds"
)

const hikeScene = `
terrain: {plane: [160, 160], cells: [160, 160], displace: "3 * noise(x / 12, z / 12) + 0.2 * noise(x, z)"}
agents:
  people:
    spawn: {count: 5000}
    character: {foot_ik: true}
    preferred_speed: 0.5..3.5
    steer: [{wander: {}}]
`

// BenchmarkCharacters has 5,000 of the built-in character walk and run over hills, with foot IK, on two threads.
// One operation is a tick, or else a frame and every bone of everyone in it.
func BenchmarkCharacters(b *testing.B) {
	const threads, perPart = 2, 100
	w, pool := load(b, write(b, b.TempDir(), "hike.yaml", hikeScene), worlds.Threads(threads)), parallel.NewPool(threads)
	defer w.Close()
	defer pool.Close()
	step(b, w, 30)
	b.Run("tick", func(b *testing.B) {
		for b.Loop() {
			step(b, w, 1)
		}
	})
	b.Run("pose", func(b *testing.B) {
		posers := make([]worlds.Poser, threads)
		for b.Loop() {
			b.StopTimer()
			step(b, w, 1)
			b.StartTimer()
			frame := w.Frame()
			pool.Run(len(frame.Entities)/perPart, func(worker, part int) {
				for i := range perPart {
					frame.Pose(&frame.Entities[part*perPart+i], &posers[worker])
				}
			})
		}
	})
}
