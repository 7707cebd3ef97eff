package sand_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func skinOf(w scenetest.World) *worlds.Skin {
	skin := new(worlds.Skin)
	w.Frame().Skin(&w.Frame().Entities[0], skin)
	return skin
}

// The tiles and their lazy decay must give what pressing every vertex in every tick would.
func TestAgreesWithBruteForce(t *testing.T) {
	for _, shape := range []string{"{plane: [8, 8], cells: 50}", "{sphere: 3, cells: [64, 32], at: [5000, 0, 0]}", "{sphere: 3, cells: [64, 32], inside_out: true}"} {
		w := scenetest.Load(t, fmt.Sprintf(`
			sand: {dune: {shape: %s, flatten: 0.7}}
			balls: {all: {surface: dune, spawn: {count: 6}, radius: 0.15..0.5}}
			timeline: [{time: 2s, configure: {sand.dune.flatten: 0.1}}]
			`, shape))
		rest := w.Frame().Surfaces[0].Mesh
		depths, before := make([]float64, len(rest.Vertices)), slices.Clone(w.Run(0))
		for tick := range 90 {
			now, flatten := w.Run(1), map[bool]float64{true: 0.7, false: 0.1}[tick < 60]
			for i, v := range rest.Vertices {
				depths[i] *= math.Exp(-flatten / 30)
				for b := 1; b < len(now); b++ {
					from, step, r := before[b].Position, now[b].Position.Sub(before[b].Position), now[b].Radius
					if d := from.Add(step.Scale(geom.Clamp(v.Sub(from).Dot(step)/step.Dot(step), 0, 1))).Sub(v).Len(); d < 2*r {
						depths[i] = max(depths[i], r*(1+math.Cos(math.Pi*d/(2*r)))/2)
					}
				}
			}
			copy(before, now)
		}
		skin, centre := skinOf(w), rest.Bounds().Centre()
		for i, v := range rest.Vertices {
			normal := geom.Vec3{Y: 1}
			if len(rest.Vertices) != 51*51 {
				normal = v.Sub(centre).Unit().Scale(math.Copysign(1, centre.X-1))
			}
			if wanted := v.Sub(normal.Scale(depths[i])); skin.Mesh.Vertices[i].Sub(wanted).Len() > 1e-5+0.02*depths[i] || math.Abs(float64(skin.Depths[i])-depths[i]) > 1e-5 {
				t.Fatalf("%s: vertex %d is at %v, not %v", shape, i, skin.Mesh.Vertices[i], wanted)
			}
		}
		if slices.Max(depths) < 0.15 {
			t.Errorf("%s: nothing was pressed", shape)
		}
	}
}

func TestAFastBallLeavesAnUnbrokenGroove(t *testing.T) {
	w := scenetest.Load(t, `
		tick_rate: 10
		sand: {dune: {shape: {plane: [100, 1], cells: [2000, 2]}, flatten: 0}}
		balls: {one: {surface: dune, spawn: {points: [[-49, 0, 0]]}, radius: 0.05, max_speed: 40, steer: [{velocity: [40, 0, 0]}]}}
		`)
	end := w.Run(20)[1].Position.X
	for _, v := range skinOf(w).Mesh.Vertices[2001:4002] {
		if v.X > -49 && v.X < end && math.Abs(v.Y+0.05) > 1e-6 {
			t.Fatalf("at x = %g the groove is %g deep", v.X, -v.Y)
		}
	}
	if end < 10 {
		t.Errorf("the ball only reached %g", end)
	}
}
