package steer_test

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestAWandererLeavesCorners(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [10, 10]}
		agents: {people: {spawn: {count: 20}, avoidance: false, collide: false, steer: [{wander: {}}]}}`)
	stuck := 0.0
	for range 300 {
		for _, e := range w.Run(second) {
			if e.Velocity.Len() < 0.3 {
				stuck += 1.0 / (300 * 20)
			}
		}
	}
	if stuck > 0.05 {
		t.Errorf("they are stuck for %.0f%% of the time", 100*stuck)
	}
}

func TestSeekWithAWeakForceStopsAtItsPoint(t *testing.T) {
	if p := alone(t, "steer: [{seek: [12, 0, 0]}], max_force: 0.3").Run(40 * second)[0].Position; p.X > 12.5 || p.X < 11.5 {
		t.Errorf("it stops at %v", p)
	}
}

func TestTwoWhoSeekEachOtherComeToRest(t *testing.T) {
	w := scenetest.Load(t, "agents: {pair: {spawn: {formation: [2, 1], spacing: 8}, steer: [{seek: pair}]}}")
	if v := w.Run(30 * second)[0].Velocity; v.Len() > 0.01 {
		t.Errorf("they circle at %.2f m/s", v.Len())
	}
}

func TestAnInnerLaneCutsTheCornerOfAFinePath(t *testing.T) {
	w := alone(t, "steer: [{path: {along: {line: [[0, 0, -2], [6, 0, -2], [6, 0, 8]], segments: 40}}}]")
	for range 20 * second {
		if p := w.Run(1)[0].Position; p.X > 4.3 {
			t.Fatalf("it swings out to %v, and its lane is at x = 4", p)
		}
	}
}

func TestAFrozenAgentHasNoVelocity(t *testing.T) {
	w := alone(t, "steer: [{velocity: [1, 0, 0]}]", "timeline: [{time: 2s, configure: {agents.one.enabled: false}}]")
	if v := w.Run(3 * second)[0].Velocity; v != (geom.Vec3{}) {
		t.Errorf("its velocity is %v", v)
	}
}

func TestASmallLoopIsFollowed(t *testing.T) {
	w := alone(t, "steer: [{path: {along: {line: [[0, 0, 0], [0.8, 0, 0], [0.8, 0, 0.8], [0, 0, 0.8], [0, 0, 0]]}}}]")
	gone := 0.0
	for range 10 * second {
		gone += w.Run(1)[0].Velocity.Len() / second
	}
	if at := w.Run(0)[0].Position; gone < 4 || at.Len() > 2 {
		t.Errorf("it went %.1f m, and is at %v", gone, at)
	}
}

func TestAShapeOverheadIsNotArrivedAt(t *testing.T) {
	w := alone(t, "steer: [{seek: {target: {box: [1, 1, 1], at: [2, 9, 0]}}}]")
	if w.Run(5 * second); w.Numbers("arrived")[0] != 0 {
		t.Error("it has arrived at a box 9 m above it")
	}
}
