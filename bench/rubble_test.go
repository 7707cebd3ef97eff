package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

const pileTicks = 240

// pile writes 2,000 hulls of 16 points above a bin, as a scene and for Jolt, and returns the two files.
func pile(b testing.TB) (scene, forJolt string) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(low, high float64) float64 { return geom.Lerp(low, high, random.Float64()) }
	list := func(v geom.Vec3) string { return fmt.Sprintf("[%.4f, %.4f, %.4f]", v.X, v.Y, v.Z) }
	words := strings.NewReplacer("[", "", "]", "", ",", "").Replace

	var ours, theirs strings.Builder
	ours.WriteString("tick_rate: 60\nobstacles:\n")
	wall := func(at, size geom.Vec3) {
		fmt.Fprintf(&ours, "  - {box: %s, at: %s, friction: 0.5}\n", list(size), list(at))
		fmt.Fprintln(&theirs, "wall", words(list(at)), words(list(size)))
	}
	wall(geom.Vec3{Y: -1}, geom.Vec3{X: 20, Y: 2, Z: 20})
	for _, side := range []float64{3.7, -3.7} {
		wall(geom.Vec3{X: side, Y: 7}, geom.Vec3{X: 1, Y: 14, Z: 8.4})
		wall(geom.Vec3{Y: 7, Z: side}, geom.Vec3{X: 8.4, Y: 14, Z: 1})
	}
	ours.WriteString("bodies:\n")
	for kind := range 16 {
		size := geom.Vec3{X: draw(0.15, 0.28), Y: draw(0.15, 0.28), Z: draw(0.15, 0.28)}
		var hull, drops []string
		for i := range 16 {
			y := 1 - (float64(i)+draw(0.25, 0.75))/8
			sin, cos := geom.SinCos(float64(i)*2.4 + draw(0, 0.6))
			hull = append(hull, list(geom.Vec3{X: math.Sqrt(1-y*y) * cos, Y: y, Z: math.Sqrt(1-y*y) * sin}.Mul(size)))
		}
		fmt.Fprintln(&theirs, "hull", words(strings.Join(hull, " ")))
		for i := kind; i < 2000; i += 16 {
			cell := geom.Vec3{X: float64(i%10) - 4.5, Y: float64(i / 100), Z: float64(i/10%10) - 4.5}
			at := list(cell.Scale(0.6).Add(geom.Vec3{X: draw(0, 0.03), Y: 0.5, Z: draw(0, 0.03)}))
			drops = append(drops, at)
			fmt.Fprintln(&theirs, "drop", words(at))
		}
		fmt.Fprintf(&ours, "  rocks%d: {shape: {hull: [%s]}, friction: 0.5, spawn: {points: [%s]}}\n", kind, strings.Join(hull, ", "), strings.Join(drops, ", "))
	}
	folder := b.TempDir()
	return write(b, folder, "scene.yaml", ours.String()), write(b, folder, "pile.txt", theirs.String())
}

// BenchmarkBesideJolt drops the same rocks into the same bin in both, on one thread each.
func BenchmarkBesideJolt(b *testing.B) {
	scene, forJolt := pile(b)
	besideJolt(b, scene, forJolt, pileTicks)
}

func besideJolt(b *testing.B, scene, forJolt string, ticks int) {
	theirs := peerMS(b, "jolt", fmt.Sprint(ticks), forJolt)
	ours := tickMS(b, scene, ticks, worlds.Threads(1))
	b.ReportMetric(ours, "ms/tick")
	b.ReportMetric(theirs, "Jolt-ms/tick")
	b.ReportMetric(theirs/ours, "x-Jolt")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkPile is for profiling.
func BenchmarkPile(b *testing.B) {
	scene, _ := pile(b)
	replay(b, load(b, scene, worlds.Threads(1)), pileTicks)
}

// BenchmarkWall times the built-in scene, in which it falls, breaks and settles.
func BenchmarkWall(b *testing.B) {
	for threads := 1; threads <= 2; threads++ {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) { replay(b, load(b, "wall", worlds.Threads(threads)), 150) })
	}
}

// replay runs the same ticks three times, and takes the least time of each.
func replay(b *testing.B, w *worlds.World, ticks int) {
	defer w.Close()
	start, times := w.Snapshot(nil), slices.Repeat([]time.Duration{time.Hour}, ticks)
	for range 3 {
		if err := w.Restore(start); err != nil {
			b.Fatal(err)
		}
		for tick := range times {
			times[tick] = min(times[tick], step(b, w, 1))
		}
	}
	var all time.Duration
	for _, spent := range times {
		all += spent
	}
	b.ReportMetric(ms(all)/float64(ticks), "ms/tick")
	b.ReportMetric(ms(slices.Max(times)), "ms/worst-tick")
	b.ReportMetric(0, "ns/op")
}
