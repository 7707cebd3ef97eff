package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

// A level with stairs and storeys, and a point at one end of its main floor.
const (
	testLevel = "levels/nav_test.obj"
	farEnd    = "[-19.21, -2.37, 24.8]"
)

// levelCrowd writes a scene of people on that level at about 1 per m², each bound for where another began.
// For over 2,000 the level is widened to suit, and so is the budget for searches.
func levelCrowd(b testing.TB, people int) string {
	times := max(float64(people)/2000, 1)
	level := fmt.Sprintf("terrain: {file: %q, scale: [%g, 1, %[2]g]}\n", sharedFile(b, testLevel), math.Sqrt(times))

	// Over half of its ground is roofs and ledges that nobody can leave.
	w := load(b, sceneOf(b, level+fmt.Sprintf("agents: {people: {spawn: {count: %d}}}", 3*people)))
	defer w.Close()
	connected, err := worlds.Read[bool](w, fmt.Sprintf("reachable(%s * [%g, 1, %[2]g])", farEnd, math.Sqrt(times)))
	if err != nil {
		b.Fatal(err)
	}
	var places []string
	for _, e := range w.Frame().Entities {
		if at := e.Position; len(places) < people && connected.Of(e.Handle) {
			places = append(places, fmt.Sprintf("%.3f,%.3f,%.3f", at.X, at.Y, at.Z))
		}
	}
	if len(places) < people {
		b.Fatalf("only %d have a way", len(places))
	}
	folder, rows := b.TempDir(), []byte("x,y,z,goal.x,goal.y,goal.z\n")
	for i, other := range rand.New(rand.NewPCG(1, 2)).Perm(people) {
		rows = fmt.Appendf(rows, "%s,%s\n", places[i], places[other])
	}
	write(b, folder, "people.csv", string(rows))
	return write(b, folder, "scene.yaml", level+fmt.Sprintf("navigation: {budget: %g}\n", times)+navigators)
}

const navigators = "agents: {people: {spawn: {points: people.csv}, steer: [{navigate: goal}]}}"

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
    spawn: {count: ` + fmt.Sprint(sized(100_000)) + `}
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
	return sceneOf(b, scene)
}

// BenchmarkSharedExits takes the three seconds in which everyone asks for a way, and then two in which
// all walk. The seekers are told their exits. The two crowds step by turns, on two threads.
func BenchmarkSharedExits(b *testing.B) {
	seekers := load(b, square(b, "{seek: exit}"), worlds.Threads(2))
	defer seekers.Close()
	w := load(b, square(b, "{navigate: {target: [north, south, east, west]}}"), worlds.Threads(2))
	defer w.Close()
	run := func(ticks int) (tickMS, ratio float64) {
		var seeking, navigating time.Duration
		for range ticks {
			seeking += step(b, seekers, 1)
			navigating += step(b, w, 1)
		}
		return ms(navigating) / float64(ticks), navigating.Seconds() / seeking.Seconds()
	}
	_, first := run(sized(90))
	tickMS, then := run(sized(60))
	report(b, map[string]float64{"ms/tick": tickMS, "x-seek-setting-out": first, "x-seek": then})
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
	for range sized(10_000) {
		rows = fmt.Appendf(rows, "%s,%s\n", anywhere(), anywhere())
	}
	write(b, folder, "people.csv", string(rows))
	return write(b, folder, "scene.yaml", fmt.Sprintf("terrain: {map: %q}\n", file)+navigators)
}

// BenchmarkPrivateGoals finds the longest of the first 300 ticks. Each tick counts by its best of three runs.
func BenchmarkPrivateGoals(b *testing.B) {
	scene, ticks, ready := maze(b), newBests(300), 0.0
	for range 3 {
		w, walking := load(b, scene, worlds.Threads(1)), map[uint64]bool{}
		for i := range ticks {
			ticks[i] = min(ticks[i], step(b, w, 1))
			for _, e := range w.Frame().Entities {
				if !walking[e.ID] && e.Velocity.Len() > 0 {
					walking[e.ID], ready = true, w.Frame().Time
				}
			}
		}
		if w.Close(); len(walking) < w.Groups()[0].Count || w.Groups()[0].Lost > 0 {
			b.Fatal("some have found no way")
		}
	}
	ticks.report(b)
	b.ReportMetric(ready, "s-until-all-walk")
}
