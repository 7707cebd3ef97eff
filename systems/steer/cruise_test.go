package steer_test

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// A within that is not a constant keeps a seek from being a beeline.
func TestCruisingGivesTheBitsOfSeeking(t *testing.T) {
	const scene = `
agents:
  people:
    spawn: {in: {box: [8, 1, 8]}, count: 150}
    vars: {goal: [-6..6, 0, -6..6]}
    preferred_speed: 0.5..3
    max_force: 2..12
    max_speed: 1..4
    behaviour:
      states:
        out: {steer: [{seek: {target: goal, within: %[1]s}}]}
        back: {steer: [{seek: {target: [0, 0, 20], within: %[1]s}}]}
      transitions: [{from: out, to: back, after: 1s..4s, blend: 0.3s}]
`
	cruising, seeking := scenetest.Load(t, fmt.Sprintf(scene, "0.5")), scenetest.Load(t, fmt.Sprintf(scene, "0.5 + 0 * time"))
	for range 120 {
		cruising.Run(1)
		seeking.Run(1)
		if cruising.Hash() != seeking.Hash() {
			t.Fatalf("they part in tick %d", cruising.Tick())
		}
	}
}
