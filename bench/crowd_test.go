package bench

import (
	"fmt"
	"math/rand/v2"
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

// throng writes a scene of about so many people on a jittered grid, each bound for far away in +x or -x.
// Their rows are in people.csv beside it. None overlaps another.
func throng(b testing.TB, people int, spacing float64) string {
	folder, draw, side := b.TempDir(), rand.New(rand.NewPCG(1, 2)), sideOf(people)
	near := func(cell int) float64 {
		return (float64(cell)-float64(side-1)/2)*spacing + min(0.4, spacing-0.4)*(draw.Float64()-0.5)
	}
	rows := []byte("x,y,z,goal.x,goal.y,goal.z\n")
	for i := range side * side {
		x, z := near(i/side), near(i%side)
		rows = fmt.Appendf(rows, "%.4f,0,%.4f,%.4f,0,%.4f\n", x, z, x+float64(draw.IntN(2)*1000-500), z)
	}
	write(b, folder, "people.csv", string(rows))
	return write(b, folder, "scene.yaml", throngScene)
}

// BenchmarkTick is for profiling. Each run of 60 ticks starts from the same snapshot.
func BenchmarkTick(b *testing.B) {
	w := load(b, throng(b, 100_000, 1), worlds.Threads(1))
	defer w.Close()
	start, spent := w.Snapshot(nil), time.Duration(0)
	for b.Loop() {
		if err := w.Restore(start); err != nil {
			b.Fatal(err)
		}
		spent += step(b, w, 60)
	}
	b.ReportMetric(float64(spent)/float64(b.N*60*w.Groups()[0].Count), "ns/agent")
}
