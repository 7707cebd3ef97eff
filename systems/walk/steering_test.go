package walk_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestAWalkerKeepsToItsPath(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {ring: {line: [[-4, 0, -4], [4, 0, -4], [4, 0, 4], [-4, 0, 4], [-4, 0, -4]]}}
		walkers:
		  guard: {surface: {plane: [12.5, 12.5], cells: 25}, spawn: {points: [[0, 0, -4]]}, hop_time: 0.2s, steer: [path: ring]}`)
	for hop := range 200 {
		if at := w.Run(6)[0].Position; math.Abs(max(math.Abs(at.X), math.Abs(at.Z))-4) > 1.01 {
			t.Fatalf("after hop %d it is at %v", hop, at)
		}
	}
}

func TestAWanderingWalkerTurnsAsItIsAllowed(t *testing.T) {
	for turn, want := range map[string]float64{"60": 2.0 / 3, "30": 1.0 / 3, "0": 0} {
		w := scenetest.Load(t, `
			walkers:
			  idlers:
			    surface: {plane: [200, 200], cells: 200}
			    spawn: {formation: [20, 20], spacing: 8}
			    hop_time: 0.1s
			    steer: [wander: {turn: `+turn+`}]`)
		w.Run(6)
		before, turned := w.Numbers("abs(vx) > 1"), 0.0
		w.Run(3)
		for i, after := range w.Numbers("abs(vx) > 1") {
			turned += math.Abs(after-before[i]) / 400
		}
		if math.Abs(turned-want) > 0.08 {
			t.Errorf("with a turn of %s, a share of %.2f turn and not %.2f", turn, turned, want)
		}
	}
}

// A corridor runs out along one row and back along the next but one, so along the second, away by eye is toward by foot.
func TestAWalkerFleesOverTheNetworkOnlyWhenNear(t *testing.T) {
	for length, want := range map[int]float64{10: -1, 30: 1} {
		var mesh strings.Builder
		for i := range 3 * length {
			if x, z := i%length, i/length; z != 1 || x == length-1 {
				fmt.Fprintf(&mesh, "v %d 0 %d\nv %[1]d 0 %[3]d\nv %d 0 %[3]d\nv %[4]d 0 %[2]d\nf -4 -3 -2 -1\n", x, z, z+1, x+1)
			}
		}
		w := scenetest.Load(t, `
			walkers:
			  one: {surface: bend.obj, spawn: {points: [[5.5, 0, 2.5]]}, hop_time: 0.1s, steer: [{flee: [0.5, 0, 0.5]}]}
			`, "bend.obj", mesh.String())
		if moved := w.Run(3)[0].Position.X - 5.5; moved != want {
			t.Errorf("in a corridor of %d it moved by %v, not %v", length, moved, want)
		}
	}
}
