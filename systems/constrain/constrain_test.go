package constrain_test

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// medley has every kind of element and tie, enough of them to share among threads, and things that break, flow and are made.
const medley = `
	substeps: 3
	soft:
	  sheet:
	    type: cloth
	    shape: {plane: [1, 1], cells: 36}
	    cut: {line: [[-1, 0, 0.2], [1, 0, 0.3]]}
	    collide: false
	    stretch: {behaviour: {states: {whole: , gone: {enter: [break]}}, transitions: [{from: whole, to: gone, when: time < 0.25 and chance(0.01)}]}}
	    bend: {damping: 0.1, plastic: {threshold: 5}}
	  patch: {type: cloth, shape: {plane: [0.5, 0.5], cells: 24, at: [0, 0.02, 0]}, collide: false, stretch: {model: triangles}, rest: {position: rest_position * (1 + time / 9)}}
	  clay: {type: solid, shape: {box: [1, 1, 1], at: [2, 0, 0]}, cell_size: 0.14, collide: false, membrane: {}, stretch: {stiffness: 1e4, plastic: {threshold: 0.02}}}
	  hair: {type: hair, shape: {line: [[0, 0, 1], [1, 0, 1]], segments: 12}, collide: false, wind: {velocity: '[0, 0, noise(time)]'}}
	  late: {type: string, shape: {line: [[0, 0, 2], [1, 0, 2]], segments: 4}, enabled: false}
	bodies:
	  bob: {shape: {box: [0.1, 0.1, 0.1], at: [1.06, 0, 1]}}
	constraints:
	  rail: {type: pin, of: sheet, where: z < -0.499, break: {stress: 0.05..9}}
	  seam: {type: weld, of: sheet, to: sheet, break: {stress: 0.001..0.5}}
	  sewn: {type: stitch, of: patch, to: sheet, slide: {follow: 'index < 300 ? 1 : 0.5'}}
	  wall: {type: pin, of: clay, where: x < 1.51}
	  glue: {type: attach, of: clay, to: {plane: [9, 9], at: [0, -0.6, 0]}, max_distance: 0.05, create: {}}
	  root: {type: pin, of: hair, where: index == 0, orientation: true}
	  knot: {type: attach, of: hair, where: index == 12, to: bob}
	  peg: {type: pin, of: late, where: index == 0}
	timeline:
	  - {time: 0.1s, configure: {soft.late.enabled: true, soft.clay.enabled: false}}
	  - {time: 0.2s, configure: {soft.clay.enabled: true, soft.sheet.density: 0.3}}`

func TestThreadsAndRestoresChangeNoBit(t *testing.T) {
	open := func(threads int) scenetest.World {
		return scenetest.Open(t, "scene.yaml", worlds.FS(scenetest.Files(medley)), worlds.Threads(threads))
	}
	one, many := open(1), open(5)
	var snapshots [][]byte
	var hashes []uint64
	for range 12 {
		snapshots = append(snapshots, one.Snapshot(nil))
		one.Run(1)
		hashes = append(hashes, one.Hash())
	}
	for _, tick := range []int{0, 9, 2, 3, 4, 11, 1, 6, 7, 5} {
		if int64(tick) != many.Tick() {
			if err := many.Restore(snapshots[tick]); err != nil {
				t.Fatal(err)
			}
		}
		if many.Run(1); many.Hash() != hashes[tick] {
			t.Fatalf("the tick after %d differs", tick)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := load(t, medley).after(0.5)
	if allocations := testing.AllocsPerRun(10, func() { _ = r.Step() }); allocations >= 1 {
		t.Errorf("a tick makes %v allocations", allocations)
	}
}

func TestTheWarningNamesSubstepsThatDeliver(t *testing.T) {
	const block = `
		substeps: %d
		soft:
		  sheet: {type: solid, shape: {box: [0.3, 1, 0.3]}, cell_size: 0.1, density: 100, velocity_damping: 50, collide: false, stretch: {stiffness: 2e6, preserve_volume: false}}
		constraints:
		  lid: {type: pin, of: sheet, where: y > 0.499}`
	for want, open := range map[float64]func(substeps int) rig{
		100 * g / 4e6: func(substeps int) rig { return load(t, block, substeps) },
		g / 2e4:       func(substeps int) rig { return load(t, hanging, substeps, 10, 0, "stiffness: 1e4") },
		g / 3e4:       func(substeps int) rig { return load(t, hanging, substeps, 10, 0, "stiffness: 1.5e4, model: triangles") },
	} {
		r := open(10)
		said := regexp.MustCompile(`needs (\d+) substeps`).FindStringSubmatch(fmt.Sprint(r.Warnings()))
		if said == nil {
			t.Fatalf("the warnings are %v", r.Warnings())
		}
		between(t, "the extension with too few", extension(r.after(0.7)), 2*want, 1)
		needed, _ := strconv.Atoi(said[1])
		if r = open(needed); r.Warnings() != nil {
			t.Errorf("with %d substeps: %v", needed, r.Warnings())
		}
		between(t, "the extension with enough", extension(r.after(0.7)), 1.05*want, 1.4*want)
	}
}

func TestAnUntidyMeshIsMended(t *testing.T) {
	r := loadWith(t, []string{"rag.obj", `v 0 0 0
		v 1 0 0
		v 0 0 1
		v 1 0 0
		v 0 0 1
		v 1 0 1
		v 2 0 0
		v 9 9 9
		f 1 3 2
		f 2 3 1
		f 4 5 6
		f 1 2 7`}, "soft: {rag: {type: cloth, shape: rag.obj}}")
	if r.count("rag") != 4 || r.count("rag.bend") != 1 {
		t.Errorf("it has %d particles and %d hinges", r.count("rag"), r.count("rag.bend"))
	}
	near(t, "its mass", r.sum("rag", "mass"), 0.2, 1e-9)
	if said := fmt.Sprint(r.Warnings()); !strings.Contains(said, "without area were dropped: 1") || !strings.Contains(said, "double-sided faces were dropped: 1") {
		t.Errorf("the warnings are %s", said)
	}
}

func TestWhatCannotBeMeantIsRefused(t *testing.T) {
	const rag = "type: cloth, shape: {plane: [1, 1]}"
	tie := func(keys string) string { return rag + "}}\nconstraints: {c: {" + keys }
	for keys, complaint := range map[string]string{
		"type: clth, shape: {plane: [1, 1]}":                                                `type must be cloth, solid, string or hair, not "clth"`,
		"type: cloth, shape: {line: [[0, 0, 0], [1, 0, 0]]}":                                "it has no faces",
		"type: hair, shape: {plane: [1, 1]}":                                                "it has no lines",
		"type: solid, shape: {plane: [1, 1]}":                                               "cannot be simulated as solid",
		"type: solid, shape: {box: [1, 1, 1]}, cell_size: 1e-5":                             "too small",
		"type: solid, shape: {box: [1, 1, 1]}, bend: {}":                                    "bend is for cloth",
		"type: cloth, shape: {plane: [1, 1], keys: [{time: 0s}]}":                           `put "keys" on a pin`,
		rag + ", cell_size: 1":                                                              "cell_size is for a solid",
		rag + ", density: 0":                                                                "density must be from",
		rag + ", mass: 3":                                                                   "mass must be varying or uniform",
		rag + ", stretch: {model: tets}":                                                    "model must be edges or triangles",
		rag + ", stretch: {stiffness: -1}":                                                  "stiffness must be from 0",
		rag + ", stretch: {model: triangles, stiffness: [1, 2]}":                            "only the edges of cloth take two",
		rag + ", stretch: {break: {angle: 3}}":                                              "break.angle is for a bend",
		rag + ", bend: {plastic: {rate: 3}}":                                                "threshold",
		rag + ", rest: {shape: {plane: [1, 1], cells: 2}}":                                  "has 9 and not 4",
		rag + ", rest: {}":                                                                  `either "shape" or "position"`,
		rag + ", velocity: [1 / (x - 0.5), 0, 0]":                                           "velocity",
		rag + ", behaviour: {states: {a: {enter: [break]}}}":                                "break is for a constraint",
		tie("type: pin, of: it, where: y > 1"):                                              "2:45: where picks no point of it, which lies within x -0.5..0.5, y 0..0",
		tie("type: pin, of: ti"):                                                            `soft things, not "ti"`,
		tie("type: pin, of: it, orientation: true"):                                         "orientation is for a pin of hair",
		tie("type: pin, of: it, slide: {}"):                                                 "slide is for an attach",
		tie("type: attach, of: it"):                                                         `needs "to"`,
		tie("type: attach, of: it, to: it"):                                                 "use a stitch or a weld",
		tie("type: weld, of: it, to: it, create: {from: 2, until: 1}"):                      "until is before from",
		tie("type: stitch, of: it, to: it, slide: {method: walk}"):                          "closest or traverse",
		rag + "}}\ntimeline: [{time: 1, spawn: {group: it.bend}}]\nvars: {#":                "cannot be spawned",
		rag + "}}\ntimeline: [{time: 1, configure: {soft.it.bend.linear: true}}]\nvars: {#": "not a value that can change",
	} {
		scene := strings.Replace("soft: {it: {"+keys+"}}", "vars: {#}}", "", 1)
		if said := scenetest.Refusal(t, scene); !strings.Contains(said, complaint) {
			t.Errorf("%s\nis refused with %s", scene, said)
		}
	}
}

func TestABehaviourForParticlesOrConstraintsChecksAlone(t *testing.T) {
	for _, states := range []string{"{a: {velocity_damping: edge_length}}", "{a: {stiffness: stress, enter: [break]}}"} {
		if _, err := worlds.Check("it.fsm.yaml", worlds.FS(scenetest.Files("", "it.fsm.yaml", "states: "+states))); err != nil {
			t.Error(err)
		}
	}
}

func TestARestoredClothForgetsAnElementThatIsGone(t *testing.T) {
	const scene = `
		soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 8}}}
		constraints: {corner: {type: pin, of: it, where: index == 0}}`
	for _, setting := range []string{"damping", "stiffness"} {
		r, twin := load(t, scene), load(t, scene)
		odd := r.First("it.stretch")
		err := errors.Join(r.Set(odd, setting, 0.5), r.Step(), r.Despawn(odd), r.Step(), twin.Restore(r.Snapshot(nil)))
		if err != nil || r.after(0.3).Hash() != twin.after(0.3).Hash() {
			t.Errorf("once an element with its own %s is gone, a restored cloth goes differently: %v", setting, err)
		}
	}
}
