package worlds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// joining is a behaviour that joins a group once a condition holds.
func joining(group, when string) string {
	return fmt.Sprintf("behaviour: {states: {a: {}}, transitions: [{from: a, to: a, when: %s, do: [{join: %s}]}]}", when, group)
}

func TestAFragmentJoinsWholeBodiesAndLeavesItsChunk(t *testing.T) {
	w := scenetest.Load(t, `
		gravity: [0, 0, 0]
		bodies:
		  wall: {shape: {box: [2, 2, 2]}, fracture: {fragments: 8}, activation: {}, `+joining("pebbles", "index == 3")+`}
		  pebbles: {shape: {sphere: 0.05}, spawn: {count: 0}, density: 10}`)
	id, x, volume := readOf(t, w, "wall", "id")[3], readOf(t, w, "wall", "x")[3], readOf(t, w, "wall", "volume")[3]
	w.Run(5)
	allAre(t, "its id", readOf(t, w, "pebbles", "id"), id, 0)
	allAre(t, "its place", readOf(t, w, "pebbles", "x"), x, 1e-6)
	allAre(t, "its form", readOf(t, w, "pebbles", "radius * density"), 0.5, 1e-9)
	allAre(t, "what the chunk has left", readOf(t, w, "wall.chunks", "volume"), 8-volume, 1e-9)
}

func TestAPinJoinsOthersAndTakesUpTheirKeys(t *testing.T) {
	w := scenetest.Load(t, `
		soft: {rope: {type: string, shape: {line: [[0, 0, 0], [0, -1, 0]]}}}
		constraints:
		  east: {type: pin, of: rope, where: index == 0, keys: [{time: 0s}, {time: 2s, move: [2, 0, 0]}], `+joining("up", "time >= 1")+`}
		  up: {type: pin, of: rope, where: false, keys: [{time: 0s}, {time: 2s, move: [0, 4, 0]}], break: {stress: 99}}`)
	id := readOf(t, w, "east", "id")[0]
	w.Run(60)
	allAre(t, "its id", readOf(t, w, "up", "id"), id, 0)
	allAre(t, "how far it is from its goal", readOf(t, w, "up", "distance([1, 2, 0]) + count(east)"), 0, 1e-5)
}

func TestJoiningIsRefusedWhereItHasNoMeaning(t *testing.T) {
	const rag, wall = "type: cloth, shape: {plane: [1, 1]}", "shape: {box: [1, 1, 1]}, fracture: {}"
	join := joining("b", "true")
	for scene, want := range map[string]string{
		"soft: {a: {" + rag + ", " + join + "}, b: {" + rag + "}}":                                                    "its own place in the mesh of b",
		"soft: {a: {" + rag + ", stretch: {" + join + "}}}\nagents: {b: {}}":                                          "its own place in the mesh of a",
		"bodies: {a: {shape: {sphere: 1}, " + join + "}, b: {" + wall + "}}":                                          "its own place in a cut",
		"soft: {s: {" + rag + "}}\nconstraints: {a: {type: pin, of: s, " + join + "}, b: {type: weld, of: s, to: s}}": "a are pin constraints of s, so cannot join b, which are weld constraints of s to s",
	} {
		if said := scenetest.Refusal(t, scene); !strings.Contains(said, want) {
			t.Errorf("%s\n%s", scene, said)
		}
	}
}

func TestAnAttachPullsAChunkUntilThatPartBreaksAway(t *testing.T) {
	w := scenetest.Load(t, `
		soft: {rope: {type: string, shape: {line: [[0, 2, 0], [0, 0.5, 0]], segments: 3}, collide: false}}
		bodies:
		  block:
		    shape: {box: [1, 1, 1]}
		    density: 10
		    damping: 5
		    fracture: {fragments: 6}
		    activation: {}
		    behaviour: {states: {a: {}, b: {enter: [activate]}}, transitions: [{from: a, to: b, after: 1s, when: y > 0}]}
		constraints:
		  hook: {type: pin, of: rope, where: index == 0}
		  knot: {type: attach, of: rope, where: index == 3, to: block.chunks}`)
	w.Run(29)
	allAre(t, "the weight on the knot", readOf(t, w, "knot", "stress"), 98.1, 1)
	if w.Run(4); readOf(t, w, "knot", "id") != nil || readOf(t, w, "block.chunks", "vy")[0] > -0.1 {
		t.Errorf("the chunk still hangs, by %v", readOf(t, w, "knot", "id"))
	}
}

func TestFracturesAndBodiesReadTheirShapesPaint(t *testing.T) {
	w := scenetest.Load(t, `
		bodies:
		  slab:
		    shape: {box: [4, 0.1, 1], at: [10, 0, 0], paint: {east: (x - 8) / 4}}
		    fracture: {chunks: [[10, 0, -1], [10, 0, 1]], fragments: 60, weight: "east > 0.5 ? 9 : 1"}
		    activation: {partner_radius: "east > 0.75 ? 5 : 0"}
		    vars: {share: east, start: x}`)
	allAre(t, "its paint", readOf(t, w, "slab", "share - (start - 8) / 4"), 0, 0.02)
	allAre(t, "who has a partner", readOf(t, w, "slab", "(partner >= 0) == (start > 11)"), 1, 0)
	if west := slices.DeleteFunc(readOf(t, w, "slab", "x"), func(x float64) bool { return x > 10 }); len(west) > 14 {
		t.Errorf("%d of 60 are in the west", len(west))
	}
}
