package bench

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/worlds"
)

const softTicks = 120

// A sheet of 128 × 128 points, hung by two corners. Jolt's never collides with itself.
const hungSheet = `
tick_rate: 60
soft:
  sheet:
    type: cloth
    shape: {plane: [1, 1], cells: [127, 127]}
    velocity_damping: 0.1
    collide: %v
    bend: {model: distance}
constraints:
  corners: {type: pin, of: sheet, where: index == 0 or index == 127}
`

// A cube of 20,250 tetrahedra, clamped at one face. Jolt's has only edge and volume constraints.
const clampedCube = `
tick_rate: 60
soft:
  block: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 0.0667, collide: false, stretch: {stiffness: 2e5}}
constraints:
  clamp: {type: pin, of: block, where: x < -0.499}
`

// A sheet of 65 × 65 points that falls over a ball, and folds on the floor.
const drapedSheet = `
tick_rate: 60
terrain: {plane: [10, 10]}
obstacles: [{sphere: 0.4, at: [0, 0.4, 0]}]
soft:
  sheet: {type: cloth, shape: {plane: [2, 2], cells: [64, 64], at: [0, 1, 0]}, velocity_damping: 1}
`

func sceneOf(b *testing.B, text string) string { return write(b, b.TempDir(), "scene.yaml", text) }

// These two take 10 substeps on one thread, as Jolt does.

func BenchmarkClothBesideJolt(b *testing.B) {
	besideJolt(b, sceneOf(b, fmt.Sprintf(hungSheet, false)), "cloth", softTicks)
}

func BenchmarkSolidBesideJolt(b *testing.B) {
	besideJolt(b, sceneOf(b, clampedCube), "solid", softTicks)
}

// BenchmarkSoftCollision times whole ticks on one thread, with every kind of collision on.
func BenchmarkSoftCollision(b *testing.B) {
	for _, c := range [][2]string{{"hung", fmt.Sprintf(hungSheet, true)}, {"draped", drapedSheet}} {
		b.Run(c[0], func(b *testing.B) { replay(b, load(b, sceneOf(b, c[1]), worlds.Threads(1)), softTicks) })
	}
}

// BenchmarkSoftScenes times the built-in ones from start to end, on two threads.
func BenchmarkSoftScenes(b *testing.B) {
	for _, name := range []string{"clay", "wrinkles", "snakes"} {
		b.Run(name, func(b *testing.B) {
			w := load(b, name, worlds.Threads(2))
			replay(b, w, int(w.Duration()))
		})
	}
}
