package touch_test

import (
	"fmt"
	"math"
	"testing"
)

const rag = "rag: {type: cloth, shape: {plane: [1, 1], cells: [4, 4], at: [%v, %v, 0]}, thickness: 0.01, friction: 0.4, velocity_damping: 0}"

// Frictions of 0.4 and 0.9 make 0.6, and a pull of a slides it (a − μg)·t²/2.
func TestFrictionIsCoulombs(t *testing.T) {
	for _, floor := range []string{"plane: [10, 10], cells: [30, 30], at: [%d, 0, 0]", "box: [10, 1, 10], at: [%d, -0.5, 0]"} {
		for pull, want := range map[float64]float64{5.5: 0, 8: 1.057} {
			for _, far := range []int{0, 5000} {
				r := load(t, fmt.Sprintf("gravity: [%g, -9.81, 0]\nterrain: {friction: 0.9, "+floor+"}\nsoft:\n  "+rag, pull, far, far, 0.01))
				end := r.run(1).of("rag")
				near(t, "the slide", end.middle.X-float64(far), want, 0.01*want+1e-5)
				near(t, "the height", end.Min.Y, 0.01, 1e-5)
			}
		}
	}
}

func TestNothingFallsThroughAtAnySpeed(t *testing.T) {
	for _, floor := range []string{"{plane: [4, 4], cells: [9, 9]}", "{box: [4, 0.001, 4]}", "{sphere: 20, at: [0, -20, 0]}"} {
		r := load(t, fmt.Sprintf("gravity: [0, -2000, 0]\nsubsteps: 2\nterrain: %s\nsoft:\n  "+rag, floor, 0, 30))
		end := r.run(0.5).of("rag")
		near(t, floor, end.Max.Y, 0.01, 0.001)
	}
}

// Its particles are 25 times as far apart as the rod is thick.
func TestCoarseThingsHangOnAThinRod(t *testing.T) {
	for _, rod := range []string{"cylinder: [0.005, 3], rotate: [90, 0, 0]", "box: [0.01, 0.01, 3]", "torus: [3, 0.005], cells: [200, 6], at: [3, 0, 0]"} {
		for _, thing := range []string{"cloth, shape: {plane: [1.25, 0.5], cells: [5, 2], at: [0, 0.3, 0]}", "string, shape: {line: [[-0.625, 0.3, 0], [0.625, 0.3, 0]], segments: 5}"} {
			r := load(t, fmt.Sprintf("obstacles: [{%s}]\nsoft:\n  it: {type: %s, thickness: 0.01, friction: 3, velocity_damping: 3}", rod, thing))
			if end := r.run(3).of("it"); end.Max.Y < 0 || end.Max.Y > 0.15 {
				t.Errorf("on %s, the top of a %s is at %g", rod, thing, end.Max.Y)
			}
		}
	}
}

// A rope over a bollard holds while its ends' weights differ by less than exp(μπ), which is 2.2 here.
func TestARopeHoldsAsOnACapstan(t *testing.T) {
	for long, holds := range map[float64]bool{1.8: true, 2.7: false} {
		points := ""
		for y := -1.0; y < -0.01; y += 0.05 {
			points += fmt.Sprintf("[-0.06, %g, 0], ", y)
		}
		for i := range 7 {
			sin, cos := math.Sincos(math.Pi * float64(i) / 6)
			points += fmt.Sprintf("[%g, %g, 0], ", -0.06*cos, 0.06*sin)
		}
		for y := -0.05; y > -long-0.01; y -= 0.05 {
			points += fmt.Sprintf("[0.06, %g, 0], ", y)
		}
		r := load(t, fmt.Sprintf(`
			substeps: 60
			obstacles: [{cylinder: [0.05, 1], rotate: [90, 0, 0], friction: 0.25}]
			soft:
			  rope: {type: string, shape: {line: [%s], segments: 2}, thickness: 0.01, friction: 0.25, velocity_damping: 1}`, points))
		if slid := -long - r.run(1).of("rope").Min.Y; holds != (slid < 0.03) {
			t.Errorf("with an end of %g m it slid %g m", long, slid)
		}
	}
}

func TestKeyedShapesCarryWhatLiesOnThem(t *testing.T) {
	r := load(t, "obstacles: [{box: [3, 0.2, 3], at: [0, -0.1, 0], friction: 3, keys: [{time: 0s}, {time: 4s, move: [0, 1, 0], turn: [0, 90, 0]}]}]\nsoft:\n  "+fmt.Sprintf(rag, 0.5, 0.01))
	end := r.run(4.5).of("rag")
	near(t, "its height", end.middle.Y, 1.01, 1e-4)
	near(t, "x", end.middle.X, 0, 0.01)
	near(t, "z", end.middle.Z, -0.5, 0.01)
}

func TestAFastPaddleSweepsAllBeforeIt(t *testing.T) {
	r := load(t, "gravity: [0, 0, 0]\nobstacles: [{plane: [3, 3], at: [0, -1, 0], keys: [{time: 0s}, {time: 1s, move: [0, 60, 0]}]}]\nsoft:\n  "+fmt.Sprintf(rag, 0, 0))
	near(t, "its height", r.run(0.5).of("rag").Min.Y, 29.01, 0.01)
}

func TestWhatBeginsSunkRisesGently(t *testing.T) {
	r := load(t, "terrain: {plane: [4, 4]}\nsoft:\n  "+fmt.Sprintf(rag, 0, 0))
	for range 15 {
		if top := r.run(1.0 / 30).of("rag").Max.Y; top > 0.016 {
			t.Fatalf("it leapt to %g", top)
		}
	}
	near(t, "its height", r.of("rag").Min.Y, 0.01, 1e-5)
	near(t, "its speed", r.of("rag").fastest, 0, 1e-4)
}

// A 1 kg ball of jelly is knocked on to at least a walker's speed, and at most twice that.
func TestAnAgentPushesAndFeelsIt(t *testing.T) {
	r := load(t, `
		gravity: [0, 0, 0]
		agents:
		  walker: {spawn: {points: [[0, 0, 0]]}, preferred_speed: 1, steer: [{seek: {target: [9, 0, 0]}}]}
		soft:
		  jelly: {type: solid, shape: {box: [0.2, 0.2, 0.2], at: [2, 1, 0]}, cell_size: 0.1, density: 125, velocity_damping: 0, stretch: {stiffness: 1e5}}`)
	hardest := 0.0
	for range 75 {
		hardest = max(hardest, r.run(1.0/30).sum("walker", "impact"))
	}
	near(t, "the jelly's momentum", r.sum("jelly", "mass * vx"), 1.5, 0.51)
	near(t, "the blow", hardest, 0.9, 0.3)
	near(t, "the walker's speed", r.of("walker").velocity.X, 1, 0.01)
}

func TestAGrowingShapeLiftsWhatLiesOnIt(t *testing.T) {
	r := load(t, "obstacles: [{box: [2, 1, 2], at: [0, -0.5, 0], keys: [{time: 0s}, {time: 1s, scale: 5}]}]\nsoft:\n  "+fmt.Sprintf(rag, 0, 0.01))
	near(t, "its height", r.run(0.5).of("rag").Min.Y, 1.01, 0.002)
}
