package bench

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/worlds"
)

const softTicks = 120

// hungSheet writes a square of about so many points, hung by two corners. Jolt's never collides with itself.
func hungSheet(b testing.TB, points int, collide bool) string {
	return sceneOf(b, fmt.Sprintf(`
tick_rate: 60
soft:
  sheet:
    type: cloth
    shape: {plane: [1, 1], cells: %d}
    velocity_damping: 0.1
    collide: %v
    bend: {model: distance}
constraints:
  corners: {type: pin, of: sheet, where: index == 0 or index == %[1]d}`, sideOf(points)-1, collide))
}

// clampedCube writes one of about so many tetrahedra, held at one face. Jolt's has only edge and volume constraints.
func clampedCube(b testing.TB, tetrahedra int) string {
	return sceneOf(b, fmt.Sprintf(`
tick_rate: 60
soft:
  block: {type: solid, shape: {box: [1, 1, 1]}, cell_size: %.4f, collide: false, stretch: {stiffness: 2e5}}
constraints:
  clamp: {type: pin, of: block, where: x < -0.499}`, 1/math.Round(math.Cbrt(float64(tetrahedra)/6))))
}

// drapedSheets writes squares, of so many cells in all, that each fall over a ball, and fold on the floor.
func drapedSheets(b testing.TB, sheets, cells int) string {
	scene := fmt.Sprintf(`
tick_rate: 60
terrain: {plane: [%d, 10]}
soft:
  sheet:
    type: cloth
    shape: {plane: [2, 2], cells: %d}
    spawn: {formation: [%d, 1], spacing: 3, at: [0, 1, 0]}
    velocity_damping: 1
obstacles:
`, 7+3*sheets, sideOf(cells/sheets), sheets)
	for i := range sheets {
		scene += fmt.Sprintf("  - {sphere: 0.4, at: [%g, 0.4, 0]}\n", 1.5*float64(2*i+1-sheets))
	}
	return sceneOf(b, scene)
}

// BenchmarkSoftCollision times whole ticks on one thread, with every kind of collision on.
func BenchmarkSoftCollision(b *testing.B) {
	b.Run("hung", func(b *testing.B) {
		replay(b, load(b, hungSheet(b, sized(128*128), true), worlds.Threads(1)), softTicks)
	})
	b.Run("draped", func(b *testing.B) { replay(b, load(b, drapedSheets(b, 1, sized(64*64)), worlds.Threads(1)), softTicks) })
}
