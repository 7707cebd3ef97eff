package scene_test

import (
	"image/color"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestShapesAreScaledThenTurnedThenMoved(t *testing.T) {
	for shape, want := range map[string][2]geom.Vec3{ // its middle and its size
		"{box: [1, 2, 3]}":   {{}, {X: 1, Y: 2, Z: 3}},
		"{sphere: 2}":        {{}, {X: 4, Y: 4, Z: 4}},
		"{cylinder: [1, 5]}": {{}, {X: 2, Y: 5, Z: 2}},
		"{torus: [2, 0.5]}":  {{}, {X: 5, Y: 1, Z: 5}},
		"parts/wedge.obj":    {{X: 1, Y: 1, Z: 1}, {X: 2, Y: 2, Z: 2}},
		"{box: [1, 2, 3], scale: [4, 1, 1], rotate: [90, 90, 0], at: [7, 0, 0]}": {{X: 7}, {X: 2, Y: 3, Z: 4}},
		"{plane: [2, 2], at: [3, 0, 0], displace: x}":                            {{X: 3, Y: 3}, {X: 2, Y: 2, Z: 2}},
	} {
		w := scenetest.Load(t, "obstacles: ["+shape+"]", "parts/wedge.obj", "v 0 0 0\nv 0 0 2\nv 2 2 0\nf 1 2 3\n")
		box := w.Frame().Scenery[0].Mesh.Bounds()
		if box.Centre().Sub(want[0]).Len() > 1e-9 || box.Size().Sub(want[1]).Len() > 1e-9 {
			t.Errorf("%s lies in %v", shape, box)
		}
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]color.RGBA{
		"'#f80'":      {255, 136, 0, 255},
		"'#0a0B0c'":   {10, 11, 12, 255},
		"Orange":      {255, 165, 0, 255},
		"[1, 0.5, 0]": {255, 128, 0, 255},
	} {
		frame := scenetest.Load(t, "terrain: {plane: [9, 9], color: "+text+"}\nagents: {one: {spawn: {count: 1}, color: "+text+"}}").Frame()
		if frame.Scenery[0].Color != want || frame.Entities[0].Color != want {
			t.Errorf("%s is %v on a shape and %v on an agent, want %v", text, frame.Scenery[0].Color, frame.Entities[0].Color, want)
		}
	}
}

func TestARampIsHeldToItsRange(t *testing.T) {
	all := scenetest.Load(t, "agents: {row: {spawn: {formation: [5, 1]}, color: {by: x, range: [-1, 1]}}}").Run(0)
	for i, want := range []float32{0, 0, 0.5, 1, 1} {
		if all[i].Level != want || all[i].Ramp.By != "x" {
			t.Errorf("agent %d is at level %g of %v, want %g", i, all[i].Level, all[i].Ramp, want)
		}
	}
}

func TestBadShapesAreRefused(t *testing.T) {
	for shape, want := range map[string]string{
		"{box: [1, 1, 1], sphere: 1}":     "just one of",
		"{sphere: 1, segments: 3}":        `does not take "segments"`,
		"{box: [1, 1, 1], cells: [2, 2]}": "one number or 3",
		"{sphere: 1, scale: [1, 0, 1]}":   "scale of 0",
		"{sphere: 1, at: [2e6, 0, 0]}":    "1000 km",
		"{plane: [1, 1], cells: 100000}":  "limit",
		"{sphere: 1, color: blurple}":     "not a colour",
		"{heightmap: hills.png}":          `needs "size"`,
		"missing.obj":                     "cannot read missing.obj",
		"nothing":                         `unknown shape "nothing"`,
	} {
		if got := scenetest.Refusal(t, "obstacles: ["+shape+"]"); !strings.Contains(got, want) || !strings.HasPrefix(got, "scene.yaml:1:") {
			t.Errorf("%s is refused with %s", shape, got)
		}
	}
}
