package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/worlds"
)

// beside runs Jostle and a driver in the folder $JOSTLE_PEERS by turns, so that a change in the machine's
// speed meets both. The ratio is that of their best rounds, and its range that of each round's pair.
func beside(b *testing.B, ourMS func() float64, peer string, args ...string) {
	driver := filepath.Join(os.Getenv("JOSTLE_PEERS"), peer)
	if _, err := os.Stat(driver); err != nil || os.Getenv("JOSTLE_PEERS") == "" {
		b.Skipf("it needs the peer %s, which make bench builds", peer)
	}
	var ours, theirs, ratios []float64
	for range 3 {
		said, err := exec.Command(driver, args...).Output()
		their, unread := strconv.ParseFloat(strings.TrimSpace(string(said)), 64)
		if err != nil || unread != nil {
			b.Fatalf("%s said %q: %v", peer, said, err)
		}
		our := ourMS()
		ours, theirs, ratios = append(ours, our), append(theirs, their), append(ratios, their/our)
	}
	report(b, map[string]float64{
		"ms": slices.Min(ours), "peer-ms": slices.Min(theirs), "x-peer": slices.Min(theirs) / slices.Min(ours),
		"x-least": slices.Min(ratios), "x-most": slices.Max(ratios),
	})
}

// meanTick times a scene as the drivers do theirs: on one thread, from its first tick, and without its loading.
func meanTick(b *testing.B, scene string, ticks int) func() float64 {
	return func() float64 {
		tickMS, _ := runOnce(b, scene, ticks, 1)
		return tickMS
	}
}

// BenchmarkBesideRVO2 sets our whole tick beside RVO2's avoidance alone.
func BenchmarkBesideRVO2(b *testing.B) {
	run := func(name string, people int, spacing float64) {
		b.Run(name, func(b *testing.B) {
			scene, ticks := throng(b, sized(people), spacing), sized(60)
			beside(b, meanTick(b, scene, ticks), "rvo2", filepath.Join(filepath.Dir(scene), "people.csv"), fmt.Sprint(ticks))
		})
	}
	run("crowd", 100_000, 1)
	run("dense", 25_000, 0.5)
}

// BenchmarkBesideJolt gives both the same rocks and bin, and the same soft things in 10 substeps. Those have no tiny size.
func BenchmarkBesideJolt(b *testing.B) {
	run := func(b *testing.B, ticks int, scene, forJolt string) {
		beside(b, meanTick(b, scene, sized(ticks)), "jolt", fmt.Sprint(sized(ticks)), forJolt)
	}
	b.Run("hulls", func(b *testing.B) {
		scene, forJolt := pile(b, sized(2000))
		run(b, pileTicks, scene, forJolt)
	})
	b.Run("cloth", func(b *testing.B) { run(b, softTicks, hungSheet(b, 128*128, false), "cloth") })
	b.Run("solid", func(b *testing.B) { run(b, softTicks, clampedCube(b, 20_250), "solid") })
}

// BenchmarkBesideRecast times a level from its file until an agent has its way across it, and Recast until it has its mesh.
func BenchmarkBesideRecast(b *testing.B) {
	level := sharedFile(b, testLevel)
	scene := sceneOf(b, fmt.Sprintf(`
terrain: {file: %q}
agents:
  people: {spawn: {points: [[18.14, -2.37, -21.32]]}, steer: [{navigate: %s}]}`, level, farEnd))
	beside(b, func() float64 {
		start := time.Now()
		w := load(b, scene, worlds.Threads(1))
		defer w.Close()
		step(b, w, 2)
		spent := time.Since(start)
		if w.Groups()[0].Lost > 0 || w.Frame().Entities[0].Velocity.Len() == 0 {
			b.Fatal("it has not set out")
		}
		return ms(spent)
	}, "recast", level)
}
