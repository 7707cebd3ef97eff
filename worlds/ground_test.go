package worlds_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestWalkableSaysWhatGroundCounts(t *testing.T) {
	const (
		ramp   = "{plane: [8, 4], at: [5, 0, 0], displace: (x - 1) * tan(30)}"
		step   = "{box: [8, 0.3, 4], at: [5, 0.15, 0]}"
		lintel = "{plane: [8, 4], at: [5, 0, 0]}, {box: [1, 0.2, 4], at: [1.5, 2.1, 0]}"
	)
	for _, c := range []struct {
		beyond, walkable string
		passes           bool
	}{
		{ramp, "", true}, {ramp, "max_slope: 29", false},
		{step, "", true}, {step, "max_step: 0.29", false},
		{lintel, "", true}, {lintel, "height: 2.1", false},
	} {
		w := scenetest.Load(t, "terrain: [{plane: [2, 4]}, "+c.beyond+"]\nwalkable: {"+c.walkable+"}\n"+
			"agents: {a: {spawn: {points: [[0, 0, 0]]}, steer: [{velocity: {value: [1.3, 0, 0]}}], avoidance: false}}")
		if x := w.Run(90)[0].Position.X; x > 2 != c.passes {
			t.Errorf("before %s, with {%s}, it gets to x = %g", c.beyond, c.walkable, x)
		}
	}
}
