package worlds_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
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
		for i, e := range slices.DeleteFunc(got, func(e worlds.Entity) bool { return e.Group != 0 }) {
			p := want[i%particles].Position
			if at := (geom.Vec3{X: float64(10+i/particles*10) + p.Z, Y: p.Y, Z: -p.X}); e.Position.Sub(at).Len() > 0.01 {
				t.Fatalf("%s: particle %d is at %v, want %v", form, i, e.Position, at)
			}
		}
		succeed(t, two.Frame().Softs[0].Topology.Check())
	}
}

// assemblies is a group of each kind that is spawned whole, with a place for further keys.
var assemblies = []struct {
	scene   string
	members int
	radius  float64
}{
	{"soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 2}, display: {plane: [1, 1], cells: 3}, %s}}", 9, math.Sqrt(0.5)},
	{"soft: {it: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 0.5, %s}}", 27, math.Sqrt(0.75)},
	{"soft: {it: {type: hair, shape: {line: [[0, 0, 0], [1, 0, 0]], segments: 2}, %s}}", 3, 0.5},
	{"bodies: {it: {shape: {box: [1, 1, 1]}, fracture: {chunks: 2, fragments: 5}, activation: {}, %s}}", 5, math.Sqrt(0.75)},
	{"bodies: {it: {shape: {box: [1, 1, 1]}, fracture: {fragments: 5}, %s}}", 5, math.Sqrt(0.75)},
}

// centres returns the centre of mass of each copy of the group "it".
func centres(t *testing.T, w scenetest.World, members int) (all []geom.Vec3) {
	x, y, z := readOf(t, w, "it", "x"), readOf(t, w, "it", "y"), readOf(t, w, "it", "z")
	for masses := range slices.Chunk(readOf(t, w, "it", "mass"), members) {
		var sum geom.Vec3
		var total float64
		for i, mass := range masses {
			i += len(all) * members
			sum, total = sum.Add(geom.Vec3{X: x[i], Y: y[i], Z: z[i]}.Scale(mass)), total+mass
		}
		all = append(all, sum.Scale(1/total))
	}
	return all
}

func TestCopiesAreScatteredWithoutOverlap(t *testing.T) {
	for _, a := range assemblies {
		w := scenetest.Load(t, fmt.Sprintf(a.scene, "spawn: {in: {box: [6, 6, 6], at: [20, 0, 0]}, count: 8, rotate: [0..90, 0..90, 0]}"))
		all := centres(t, w, a.members)
		if len(all) != 8 {
			t.Fatalf("%s: there are %d", a.scene, len(all))
		}
		for i, p := range all {
			if !geom.Bound(geom.Vec3{X: 20}).Grow(3.001).Contains(p) || slices.ContainsFunc(all[:i], func(q geom.Vec3) bool { return q.Sub(p).Len() < 2*a.radius }) {
				t.Errorf("%s: copy %d of %v", a.scene, i, all)
			}
		}
		if said := scenetest.Refusal(t, fmt.Sprintf(a.scene, "spawn: {in: {box: [0.5, 0.5, 0.5]}, count: 2}")); !strings.Contains(said, "do not fit") {
			t.Errorf("%s: %s", a.scene, said)
		}
	}
}

func TestCopiesAreSpawnedInARunAndRolledBack(t *testing.T) {
	const others = `
		gravity: [0, 0, 0]
		substeps: 2
		agents: {maker: {spawn: {points: [[9, 0, 9]]}, behaviour: {states: {a: {}, b: {enter: [{spawn: {group: it, at: "position + [0, 5, 0]"}}]}}, transitions: [{from: a, to: b, after: 0.1s}]}}}
		timeline: [{time: 0.2s, spawn: {group: it, points: spots.csv, rotate: heat * 10}}]
		`
	for _, a := range assemblies {
		scene := others + fmt.Sprintf(a.scene, "max_copies: 5, vars: {heat: 0}, velocity: [0, 3, 0], spawn: {rate: 30, count: 1, points: [[-9, 0, 0]]}")
		w := scenetest.Load(t, scene, "spots.csv", "x,z,heat\n20,0,7\n")
		w.Run(2)
		saved := w.Snapshot(nil)
		w.Run(7)
		succeed(t, w.Spawn("it", geom.Vec3{X: 30}, worlds.Keys{"heat": 2}))
		w.Run(1)
		want := []geom.Vec3{{X: -9, Y: 1}, {X: 9, Y: 5.7, Z: 9}, {X: 20, Y: 0.4}, {X: 30, Y: 0.1}}
		if got := centres(t, w, a.members); !slices.EqualFunc(got, want, func(p, q geom.Vec3) bool { return p.Sub(q).Len() < 0.1 }) {
			t.Errorf("%s: they are at %v", a.scene, got)
		}
		allAre(t, "their variables", readOf(t, w, "it", "heat - (x > 25 ? 2 : x > 15 ? 7 : 0)"), 0, 0)
		for _, soft := range w.Frame().Softs {
			succeed(t, soft.Topology.Check())
		}
		if err := w.Scatter("it", 2, ""); err == nil || !strings.Contains(err.Error(), "max_copies") {
			t.Errorf("%s: a sixth gave %v", a.scene, err)
		}

		// Gone back, it has no trace of those that it made.
		fresh := scenetest.Load(t, scene, "spots.csv", "x,z,heat\n20,0,7\n")
		succeed(t, w.Restore(saved))
		if w.Run(10); fresh.Run(12) == nil || w.Hash() != fresh.Hash() {
			t.Errorf("%s: it differs after a restore", a.scene)
		}
	}
}

func TestALaterCopyIsPinnedAndLandsOnAnEarlierOne(t *testing.T) {
	w := scenetest.Load(t, `
		soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 4, paint: {corner: abs(x * z) > 0.24}}, thickness: 0.02, velocity_damping: 3}}
		constraints: {pegs: {type: pin, of: it, where: corner > 0.5, behaviour: {states: {a: {}, b: {enter: [break]}}, transitions: [{from: a, to: b, when: y > 0.1, after: 0.2s}]}}}
		timeline: [{time: 0.1s, spawn: {group: it, at: [0, 0.3, 0], rotate: 10}}]`)
	if w.Run(6); len(readOf(t, w, "pegs", "id")) != 8 {
		t.Errorf("the pegs are %v", readOf(t, w, "pegs", "id"))
	}
	w.Run(40)
	y := readOf(t, w, "it", "y")
	allAre(t, "how far one lies above the other", []float64{y[25+12] - y[12]}, 0.05, 0.03)
}

func TestCopiesFromOnePointCollide(t *testing.T) {
	w := scenetest.Load(t, `
		terrain: {plane: [9, 9]}
		soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 2}, thickness: 0.03, spawn: {points: [[0, 0.3, 0]], rate: 3, count: 2}}}`)
	w.Run(45)
	allAre(t, "their heights", readOf(t, w, "it", "y / (index < 9 ? 1 : 3)"), 0.03, 0.003)
}

func TestTheRoomForCopiesIsLimited(t *testing.T) {
	const rag = "soft: {it: {type: cloth, shape: {plane: [1, 1]}, collide: false, %s}}"
	if said := scenetest.Refusal(t, fmt.Sprintf(rag, "spawn: {formation: [1000, 1000]}")); !strings.Contains(said, "at most 262144") {
		t.Error(said)
	}
	w := scenetest.Load(t, fmt.Sprintf(rag, "spawn: {rate: 3000, points: [[0, 0, 0]]}"))
	if w.Run(2); len(readOf(t, w, "it", "id")) != 800 {
		t.Error("two ticks did not make 200")
	}
	if err := w.Step(); err == nil || !strings.Contains(err.Error(), "room for 256 copies in all, and this makes 300") {
		t.Error(err)
	}
	w = scenetest.Load(t, fmt.Sprintf(rag, "behaviour: b.yaml"), "b.yaml", "states: {a: {}}")
	if err := w.Reload("b.yaml", []byte("states: {a: {react: {more: [{spawn: it}]}}}")); err == nil || !strings.Contains(err.Error(), "max_copies") {
		t.Error(err)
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
