package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

const pileTicks = 240

// pile writes hulls of 16 points in 20 layers above a bin, as a scene and for Jolt, and returns the two files.
func pile(b testing.TB, hulls int) (scene, forJolt string) {
	across := sideOf(hulls / 20)
	width := 0.6*float64(across) + 2.4 // of the bin, outside its walls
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
	wall(geom.Vec3{Y: -1}, geom.Vec3{X: width + 11.6, Y: 2, Z: width + 11.6})
	for _, side := range []float64{(width - 1) / 2, (1 - width) / 2} {
		wall(geom.Vec3{X: side, Y: 7}, geom.Vec3{X: 1, Y: 14, Z: width})
		wall(geom.Vec3{Y: 7, Z: side}, geom.Vec3{X: width, Y: 14, Z: 1})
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
		for i := kind; i < hulls; i += 16 {
			middle := float64(across-1) / 2
			cell := geom.Vec3{X: float64(i%across) - middle, Y: float64(i / across / across), Z: float64(i/across%across) - middle}
			at := list(cell.Scale(0.6).Add(geom.Vec3{X: draw(0, 0.03), Y: 0.5, Z: draw(0, 0.03)}))
			drops = append(drops, at)
			fmt.Fprintln(&theirs, "drop", words(at))
		}
		fmt.Fprintf(&ours, "  rocks%d: {shape: {hull: [%s]}, friction: 0.5, spawn: {points: [%s]}}\n", kind, strings.Join(hull, ", "), strings.Join(drops, ", "))
	}
	folder := b.TempDir()
	return write(b, folder, "scene.yaml", ours.String()), write(b, folder, "pile.txt", theirs.String())
}

// BenchmarkPile is for profiling.
func BenchmarkPile(b *testing.B) {
	scene, _ := pile(b, 2000)
	replay(b, load(b, scene, worlds.Threads(1)), pileTicks)
}
