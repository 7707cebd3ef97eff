package barrier_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

const crossing = `
	terrain: {plane: [40, 40]}
	agents:
	  people:
	    spawn: {formation: [1, 5], spacing: 0.7, at: [-6, 0, 0]}
	    vars: {goal: "[8, 0, z * 2]"}
	    steer: [{seek: goal}]
	bodies:
	  crate: {shape: {box: [2, 1, 3], at: [0, 0.5, 0]}, density: 5}
	`

func TestAgentsGoRoundBodiesThatAreObstacles(t *testing.T) {
	w := scenetest.Load(t, crossing+"obstacles: [crate]")
	for range 600 {
		for _, e := range w.Run(1)[:5] {
			if clear := math.Hypot(max(math.Abs(e.Position.X)-1, 0), max(math.Abs(e.Position.Z)-1.5, 0)); clear < 0.19 {
				t.Fatalf("one is %.2f m from the crate", clear)
			}
		}
	}
	if arrived, crate := w.Numbers("arrived"), w.Run(0)[5].Position; arrived[0]*arrived[1]*arrived[2]*arrived[3]*arrived[4] != 1 || crate.Flat().Len() > 0.01 {
		t.Errorf("arrived: %v; the crate is at %v", arrived, crate)
	}
}

func TestAgentsPushOtherBodies(t *testing.T) {
	if crate := scenetest.Load(t, crossing).Run(300)[5].Position; crate.X < 1 {
		t.Errorf("the crate is at %v", crate)
	}
}

func TestAKeyedObstacleSweepsAgentsAlong(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [{box: [0.4, 2, 10], at: [-3, 1, 0], keys: [{time: 0s}, {time: 4s, move: [8, 0, 0]}]}]
		agents: {one: {spawn: {points: [[0, 0, 0]]}}}
		`)
	for tick := 1; tick <= 200; tick++ {
		if at, face := w.Run(1)[0].Position, -2.8+8*min(float64(tick)/120, 1); at.X < face+0.19 {
			t.Fatalf("in tick %d it is at %v, and the wall at %g", tick, at, face)
		}
	}
	if at := w.Run(0)[0].Position; at.Sub(geom.Vec3{X: 5.42}).Len() > 0.3 {
		t.Errorf("it ends at %v", at)
	}
}

func TestAgentsWalkUnderWhatIsOverhead(t *testing.T) {
	w := scenetest.Load(t, `
		obstacles: [beam]
		agents: {one: {spawn: {points: [[-4, 0, 0]]}, steer: [{seek: [4, 0, 0]}]}}
		bodies: {beam: {shape: {box: [1, 0.5, 6], at: [0, 3, 0]}, motion: static}}
		`)
	for range 240 {
		if at := w.Run(1)[0].Position; math.Abs(at.Z) > 0.01 {
			t.Fatalf("it swerved to %v", at)
		}
	}
}
