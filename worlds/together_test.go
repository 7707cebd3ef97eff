package worlds_test

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestTheTimelineStartsAWindOnBodiesAndChunks(t *testing.T) {
	w := scenetest.Load(t, `
		gravity: [0, 0, 0]
		bodies:
		  crate: {shape: {box: [1, 1, 1]}, velocity: [1, 0, 0]}
		  wall: {shape: {box: [1, 1, 1], at: [0, 9, 0]}, velocity: [1, 0, 0], fracture: {fragments: 2}, activation: {}}
		timeline: [{time: 1s, configure: {bodies.crate.wind.velocity: [3, 0, 0], bodies.wall.wind.velocity: [3, 0, 0]}}]`)
	for _, e := range w.Run(60) {
		if want := 3 - 2/math.E; math.Abs(e.Velocity.X-want) > 0.001 {
			t.Errorf("id %d has the velocity %v, want %g", e.ID, e.Velocity, want)
		}
	}
}

func TestASoftThingThatIsAllInOnePlaceIsStopped(t *testing.T) {
	w := scenetest.Load(t, "soft: {it: {type: cloth, thickness: 5, shape: {plane: [1, 1], cells: 48}, start: {scale: [0, 0, 0]}}}")
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnAgentWhoFallsLetsGoOfWhatIsAttached(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [9, 9]}
		agents:
		  knight:
		    spawn: {points: [[0, 0, 0]]}
		    behaviour: {states: {up: {}, down: {enter: [ragdoll]}}, transitions: [{from: up, to: down, after: 0.2s}]}
		soft: {cape: {type: string, shape: {line: [[0, 1.5, -0.3], [0, 1, -0.3]]}}}
		constraints: {clasp: {type: attach, of: cape, where: index == 0, to: knight, create: {}}}`)
	if y := w.Run(5)[1].Position.Y; y < 1.3 {
		t.Errorf("while he stands, the cape is at %g", y)
	}
	if y := w.Run(55)[1].Position.Y; y > 0.6 {
		t.Errorf("once he has fallen, the cape is at %g", y)
	}
}

func TestAConstraintWhosePointsWereDespawnedIsNoError(t *testing.T) {
	w := scenetest.Load(t, `
		soft:
		  rope:
		    type: string
		    shape: {line: [[0, 0, 0], [1, 0, 0]]}
		    behaviour: {states: {here: {}, gone: {enter: [despawn]}}, transitions: [{from: here, to: gone, when: index == 0}]}
		constraints: {end: {type: pin, of: rope, where: index == 0, enabled: false}}
		timeline: [{time: 0.1s, configure: {constraints.end.enabled: true}}]`)
	if left := w.Run(5); len(left) != 1 {
		t.Errorf("%d entities are left", len(left))
	}
}

func TestTheLimitOnFragmentsIsOfTheWholeScene(t *testing.T) {
	got := scenetest.Refusal(t, `
		bodies:
		  few: {shape: {box: [1, 1, 1]}, fracture: {fragments: 2}}
		  many: {shape: {box: [1, 1, 1]}, fracture: {fragments: 999999}}`)
	if !strings.Contains(got, "with many") {
		t.Error(got)
	}
}
