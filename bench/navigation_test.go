package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

// sharedFile returns the whole path of somebody else's file.
func sharedFile(b *testing.B, name string) string {
	path, _ := filepath.Abs(filepath.Join("../../shared/data", name))
	if _, err := os.Stat(path); err != nil {
		b.Skip(err)
	}
	return path
}

// BenchmarkBesideRecast times a level from its file until an agent has its way across it, and Recast until it has its mesh.
func BenchmarkBesideRecast(b *testing.B) {
	level := sharedFile(b, "levels/nav_test.obj")
	scene := write(b, b.TempDir(), "scene.yaml", fmt.Sprintf(`
terrain: {file: %q}
agents:
  people: {spawn: {points: [[18.14, -2.37, -21.32]]}, steer: [{navigate: [-19.21, -2.37, 24.8]}]}`, level))
	best := time.Hour
	for range 3 {
		start := time.Now()
		w := load(b, scene, worlds.Threads(1))
		step(b, w, 2)
		best = min(best, time.Since(start))
		if w.Close(); w.Groups()[0].Lost > 0 || w.Frame().Entities[0].Velocity.Len() == 0 {
			b.Fatal("it has not set out")
		}
	}
	b.ReportMetric(best.Seconds()*1000, "ms")
	b.ReportMetric(peerMS(b, "recast", level), "Recast-ms")
	b.ReportMetric(0, "ns/op")
}

// square writes a scene of 100,000 people at 1 per m² among 36 buildings, with an exit on each side, and returns its file.
func square(b *testing.B, steering string) string {
	scene := `
terrain: {plane: [340, 340]}
shapes:
  north: {box: [20, 2, 2], at: [0, 1, 169]}
  south: {box: [20, 2, 2], at: [0, 1, -169]}
  east: {box: [2, 2, 20], at: [169, 1, 0]}
  west: {box: [2, 2, 20], at: [-169, 1, 0]}
agents:
  people:
    spawn: {count: 100000}
    vars: {exit: "abs(x) > abs(z) ? (x > 0 ? east : west) : (z > 0 ? north : south)"}
    behaviour:
      states:
        leave: {steer: [` + steering + `]}
        gone: {enter: [despawn]}
      transitions:
        - {from: leave, to: gone, when: arrived}
obstacles:
`
	for i := range 36 {
		scene += fmt.Sprintf("  - {box: [20, 9, 20], at: [%d, 4.5, %d], rotate: [0, %d, 0]}\n", i%6*52-130, i/6*52-130, i*17)
	}
	return write(b, b.TempDir(), "scene.yaml", scene)
}

// BenchmarkSharedExits takes the three seconds in which everyone asks for a way, and then two in which
// all walk. The seekers are told their exits. Each figure is the best of three runs.
func BenchmarkSharedExits(b *testing.B) {
	run := func(steering string) (first, then time.Duration) {
		scene := square(b, steering)
		first, then = time.Hour, time.Hour
		for range 3 {
			w := load(b, scene, worlds.Threads(1))
			first = min(first, step(b, w, 90))
			then = min(then, step(b, w, 60))
			w.Close()
		}
		return first, then
	}
	seekFirst, seekThen := run("{seek: exit}")
	first, then := run("{navigate: {target: [north, south, east, west]}}")
	b.ReportMetric(then.Seconds()*1000/60, "ms/tick")
	b.ReportMetric(first.Seconds()/seekFirst.Seconds(), "x-seek-setting-out")
	b.ReportMetric(then.Seconds()/seekThen.Seconds(), "x-seek")
	b.ReportMetric(0, "ns/op")
}

// maze writes a scene of 10,000 people in MovingAI's maze, each with a goal of its own anywhere in it, and returns its file.
func maze(b *testing.B) string {
	file := sharedFile(b, "maps/maze512-32-9.map")
	text, err := os.ReadFile(file)
	if err != nil {
		b.Fatal(err)
	}
	folder, cells, draw := b.TempDir(), strings.Split(string(text), "\n")[4:], rand.New(rand.NewPCG(1, 2))
	anywhere := func() string {
		for {
			if x, z := 512*draw.Float64(), 512*draw.Float64(); cells[int(z)][int(x)] == '.' {
				return fmt.Sprintf("%.3f,0,%.3f", x, z)
			}
		}
	}
	rows := []byte("x,y,z,goal.x,goal.y,goal.z\n")
	for range 10000 {
		rows = fmt.Appendf(rows, "%s,%s\n", anywhere(), anywhere())
	}
	write(b, folder, "people.csv", string(rows))
	return write(b, folder, "scene.yaml", fmt.Sprintf("terrain: {map: %q}\nagents: {people: {spawn: {points: people.csv}, steer: [{navigate: goal}]}}", file))
}

// BenchmarkPrivateGoals finds the longest of the first 300 ticks. Each tick counts by its best of three runs.
func BenchmarkPrivateGoals(b *testing.B) {
	scene, ticks, ready := maze(b), slices.Repeat([]time.Duration{time.Hour}, 300), 0
	for range 3 {
		w, walking := load(b, scene, worlds.Threads(1)), map[uint64]bool{}
		for i := range ticks {
			ticks[i] = min(ticks[i], step(b, w, 1))
			for _, e := range w.Frame().Entities {
				if !walking[e.ID] && e.Velocity.Len() > 0 {
					walking[e.ID], ready = true, i+1
				}
			}
		}
		if w.Close(); len(walking) < w.Groups()[0].Count || w.Groups()[0].Lost > 0 {
			b.Fatal("some have found no way")
		}
	}
	b.ReportMetric(slices.Max(ticks).Seconds()*1000, "ms/longest-tick")
	b.ReportMetric(ticks[len(ticks)-1].Seconds()*1000, "ms/last-tick")
	b.ReportMetric(float64(ready), "ticks-until-all-walk")
	b.ReportMetric(0, "ns/op")
}
