package worlds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
)

func TestEachCopyOfASoftThingMovesAsTheOneDoes(t *testing.T) {
	const scene = `
		substeps: 4
		soft: {it: {%s, collide: false, start: {scale: [1.1, 1, 1]}%s}}
		constraints: {top: {type: pin, of: it, where: held > 0.9}}`
	const placed = "at: [0, 2, 0], paint: {held: x < -0.4}"
	for _, form := range []string{
		"type: cloth, shape: {plane: [1, 1], cells: 2, " + placed + "}, stretch: {stiffness: [5, 20]}, cut: {line: [[0, 2, -1], [0, 2, 1]]}",
		"type: solid, shape: {box: [1, 1, 1], " + placed + "}, cell_size: 0.5, stretch: {stiffness: 1e3}, display: {sphere: 0.5, cells: 4, at: [0, 2, 0]}",
		"type: string, shape: {line: [[-0.5, 0, 0], [0.5, 0, 0]], segments: 3, " + placed + "}, rest: {shape: {line: [[0, 0, 0], [2, 0, 0]], segments: 3}}",
	} {
		one := scenetest.Load(t, fmt.Sprintf(scene, form, ""))
		two := scenetest.Load(t, fmt.Sprintf(scene, form, ", spawn: {points: spots.csv, rotate: 90}"), "spots.csv", "x,y,z\n10,2,0\n20,2,0\n")
		want, got := one.Run(6), two.Run(6)
		if len(got) != 2*len(want) {
			t.Fatalf("%s: one has %d entities, and two have %d", form, len(want), len(got))
		}
		particles := one.Groups()[0].Count
		for i, e := range got[:2*particles] {
			p := want[i%particles].Position
			if at := (geom.Vec3{X: float64(10+i/particles*10) + p.Z, Y: p.Y, Z: -p.X}); e.Position.Sub(at).Len() > 0.01 {
				t.Fatalf("%s: particle %d is at %v, want %v", form, i, e.Position, at)
			}
		}
		succeed(t, two.Frame().Softs[0].Topology.Check())
	}
}

func TestCopiesOfASoftThingAreLaidOutAtTheStartAndLimited(t *testing.T) {
	for spawn, want := range map[string]string{
		"{rate: 2}":                 "laid out as the scene loads",
		"{formation: [1000, 1000]}": "from 1 to 262144",
		"{points: more.csv}":        "laid out as the scene loads",
	} {
		got := scenetest.Refusal(t, "soft: {it: {type: cloth, shape: {plane: [1, 1]}, spawn: "+spawn+"}}", "more.csv", "x,z,heat\n0,0,1\n")
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s", spawn, got)
		}
	}
}

func TestASoftThingIsSpawnedAtAPoint(t *testing.T) {
	ends := scenetest.Load(t, "soft: {it: {type: string, shape: {line: [[0, 0, 0], [2, 0, 0]]}, spawn: {at: [5, 6, 7]}}}").Run(0)
	if ends[0].Position != (geom.Vec3{X: 4, Y: 6, Z: 7}) || ends[1].Position != (geom.Vec3{X: 6, Y: 6, Z: 7}) {
		t.Errorf("its ends are at %v and %v", ends[0].Position, ends[1].Position)
	}
}

func TestTheLimitOnParticlesIsOfTheWholeScene(t *testing.T) {
	got := scenetest.Refusal(t, `
		soft:
		  one: &one {type: string, shape: {line: [[0, 0, 0], [1, 0, 0]], segments: 1023}}
		  many: {<<: *one, spawn: {formation: [32, 32]}}
		  more: *one`)
	if strings.Count(got, "1048576 particles") != 1 || !strings.Contains(got, "shape of many") {
		t.Error(got)
	}
}
