package touch_test

import (
	"fmt"
	"testing"
)

func TestABlowKeepsMomentum(t *testing.T) {
	for _, density := range []float64{20, 3000} {
		r := load(t, fmt.Sprintf(`
			gravity: [0, 0, 0]
			bodies:
			  ball: {shape: {sphere: 0.1, at: [-1, 0.03, 0]}, density: %g, velocity: [4, 0, 0]}
			soft:
			  jelly: {type: solid, shape: {box: [0.4, 0.4, 0.4]}, cell_size: 0.1, density: 100, velocity_damping: 0, stretch: {stiffness: 2e4}}`, density))
		whole := r.sum("ball", "mass * vx")
		r.run(0.6)
		given := r.sum("jelly", "mass * vx")
		near(t, "the momentum", r.sum("ball", "mass * vx")+given, whole, 0.002*whole)
		if stuck := whole * 6.4 / (6.4 + whole/4); given < 0.9*stuck || given > 2*stuck {
			t.Errorf("the jelly took %g, and would take %g if the ball stuck", given, stuck)
		}
	}
}

// The pins' springs bear the cloth and the body. The marble is a sixth as wide as the cloth's cells.
func TestAHammockBearsItsLoad(t *testing.T) {
	for _, body := range []string{"shape: {box: [0.3, 0.3, 0.3], at: [0, 0.2, 0]}, density: 100", "shape: {sphere: 0.01, at: [0.04, 0.5, 0.02]}, density: 8000"} {
		r := load(t, fmt.Sprintf(`
			substeps: 30
			bodies:
			  load: {%s, damping: 2, spin_damping: 5}
			soft:
			  hammock: {type: cloth, shape: {plane: [1, 1], cells: [8, 8]}, thickness: 0.01, density: 1, velocity_damping: 4}
			constraints:
			  rim: {type: pin, of: hammock, where: abs(x) > 0.499 or abs(z) > 0.499, stiffness: 20}`, body))
		weight := 9.81 * (1 + r.sum("load", "mass"))
		near(t, "the load", r.run(5).sum("hammock", "max(abs(rest_position.x), abs(rest_position.z)) > 0.499 ? -20 * y : 0"), weight, 0.01*weight)
		near(t, "the speed of "+body, r.of("load").fastest, 0, 0.05)
	}
}

func TestWhatIsPinchedBearsAnyLoad(t *testing.T) {
	r := load(t, `
		terrain: {plane: [4, 4]}
		bodies:
		  anvil: {shape: {box: [0.5, 0.5, 0.5], at: [0, 0.5, 0]}, density: 8000}
		soft:
		  rug: {type: cloth, shape: {plane: [1, 1], cells: [10, 10], at: [0, 0.02, 0]}, thickness: 0.02}`).run(2)
	near(t, "the anvil's height", r.of("anvil").middle.Y, 0.29, 0.002)
	near(t, "the rug's", r.of("rug").Min.Y, 0.02, 1e-4)
	near(t, "the anvil's speed", r.of("anvil").fastest, 0, 0.01)
}

func TestALightBodyBearsAHeavySolid(t *testing.T) {
	r := load(t, `
		terrain: {plane: [4, 4]}
		bodies:
		  tray: {shape: {box: [0.6, 0.1, 0.6], at: [0, 0.05, 0]}, density: 30}
		soft:
		  block: {type: solid, shape: {box: [0.4, 0.4, 0.4], at: [0, 0.4, 0]}, cell_size: 0.1, thickness: 0.02, velocity_damping: 3, stretch: {stiffness: 1e5}}`).run(3)
	near(t, "the block's underside", r.of("block").Min.Y, 0.12, 0.004)
	near(t, "its speed", r.of("block").fastest, 0, 0.02)
}

func TestASleeperWakesToBeHit(t *testing.T) {
	r := load(t, `
		gravity: [0, 0, 0]
		bodies:
		  crate: {shape: {box: [0.5, 0.5, 0.5], at: [3, 0, 0]}, density: 8}
		soft:
		  jelly: {type: solid, shape: {box: [0.2, 0.2, 0.2]}, cell_size: 0.1, density: 125, force: [2, 0, 0], velocity_damping: 0, stretch: {stiffness: 1e5}}`)
	near(t, "asleep", r.run(1).sum("crate", "asleep ? 1 : 0"), 1, 0)
	hardest := 0.0
	for range 30 {
		hardest = max(hardest, r.run(1.0/30).sum("crate", "impact"))
	}
	near(t, "the momentum", r.sum("crate", "mass * vx")+r.sum("jelly", "mass * vx"), 4, 0.02)
	near(t, "the blow", hardest, 3.24/2, 0.3) // the speed after 2.63 m, and half a kilogram
}

func TestASheetSettlesOverTheFallen(t *testing.T) {
	r := load(t, `
		terrain: {plane: [8, 8]}
		agents:
		  victim: {spawn: {points: [[0, 0, 0]]}, behaviour: {states: {down: {enter: [ragdoll]}}}}
		soft:
		  sheet: {type: cloth, shape: {plane: [3, 3], cells: [12, 12], at: [0, 6, 0]}, thickness: 0.02, velocity_damping: 2}`).run(3)
	if top := r.of("sheet").Max.Y; top < 0.15 || top > 1 {
		t.Errorf("its top is at %g", top)
	}
}
