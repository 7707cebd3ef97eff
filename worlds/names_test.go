package worlds_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

// kindsOfEntity is a scene for each kind of entity, with a place for the keys of the group that is named.
var kindsOfEntity = []struct{ group, path, scene string }{
	{"it", "agents.it", "agents: {it: {spawn: {count: 2}, %s}}"},
	{"it", "walkers.it", "walkers: {it: {surface: {plane: [4, 4], cells: 4}, spawn: {count: 2}, %s}}"},
	{"it", "balls.it", "balls: {it: {surface: {plane: [4, 4]}, spawn: {count: 2}, %s}}"},
	{"it", "sand.it", "sand: {it: {shape: {plane: [4, 3], cells: 4}, %s}}"},
	{"it", "bodies.it", "bodies: {it: {shape: {box: [1, 1, 1]}, %s}}"},
	{"it", "bodies.it", "bodies: {it: {shape: {box: [1, 1, 1]}, fracture: {chunks: 2, fragments: 6}, activation: {}, %s}}"},
	{"it", "soft.it", "soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 2}, %s}}"},
	{"it.stretch", "soft.it.stretch", "soft: {it: {type: cloth, shape: {plane: [1, 1], cells: 2}, stretch: {%s}}}"},
	{"it.bend", "soft.it.bend", "soft: {it: {type: hair, shape: {line: [[0, 0, 0], [1, 0, 0]], segments: 3}, bend: {%s}}}"},
	{"it", "constraints.it", "soft: {rag: {type: cloth, shape: {plane: [1, 1]}}}\nconstraints: {it: {type: pin, of: rag, %s}}"},
}

// readOf returns an expression for each member of a group. It must apply to them.
func readOf(t *testing.T, w scenetest.World, group, expression string) (numbers []float64) {
	t.Helper()
	texts, frame := w.Texts(expression), w.Frame()
	for i, e := range frame.Entities {
		if frame.Groups[e.Group].Name == group {
			x, err := strconv.ParseFloat(texts[i], 64)
			if err != nil {
				t.Fatalf("%s of %s: %v", expression, group, err)
			}
			numbers = append(numbers, x)
		}
	}
	return numbers
}

// allAre checks that there are some numbers, and that each is within a tolerance of a value.
func allAre(t *testing.T, what string, got []float64, want, tolerance float64) {
	t.Helper()
	if len(got) == 0 || slices.ContainsFunc(got, func(x float64) bool { return !(math.Abs(x-want) <= tolerance) }) {
		t.Errorf("%s: got %v, want %g", what, got, want)
	}
}

func TestEveryKindHasTheNamesOfAnyEntity(t *testing.T) {
	for _, kind := range kindsOfEntity {
		w := scenetest.Load(t, fmt.Sprintf(kind.scene, "vars: {own: index + 1}"))
		w.Run(3)
		for _, truth := range []string{
			"id >= index", "position == [x, y, z]", "speed == length([vx, vy, vz])", "own == index + 1",
			"abs(qx^2 + qy^2 + qz^2 + qw^2 - 1) < 1e-6", "abs(rotate(orientation, [0, 1, 0]).y - 1 + 2 * (qx^2 + qz^2)) < 1e-6",
			"radius > 0", "mass >= 0", "impact == 0", "time == 0.1", "time_in_state == 0", "blend == 1", "state == previous",
		} {
			allAre(t, kind.scene+": "+truth, readOf(t, w, kind.group, truth), 1, 0)
		}
		if said := scenetest.Refusal(t, fmt.Sprintf(kind.scene, `color: {by: "state == 'idle'"}`)); !strings.Contains(said, "never 'idle'") {
			t.Errorf("%s: %s", kind.scene, said)
		}
	}
}

func TestEveryKindTakesTheKeysOfEveryGroup(t *testing.T) {
	for _, kind := range kindsOfEntity {
		w := scenetest.Load(t, fmt.Sprintf(kind.scene, `enabled: false, vars: {heat: 1}, colour: {by: heat, range: [0, 50]}, behavior: b.yaml`)+
			fmt.Sprintf("\ntimeline: [{time: 0.1s, configure: {%[1]s.enabled: true}}, {time: 0.2s, over: 1s, configure: {%[1]s.vars.heat: 31}}]", kind.path),
			"b.yaml", "{states: {cold: {}, hot: {}}, transitions: [{from: cold, to: hot, when: heat > 3.5}]}")
		if w.Run(3); kind.group == "it" && readOf(t, w, "it", "id") != nil {
			t.Errorf("%s: it was made while it was not enabled", kind.scene)
		}
		w.Run(8)
		allAre(t, kind.scene, readOf(t, w, kind.group, "heat"), 6, 1e-9)
		allAre(t, kind.scene, readOf(t, w, kind.group, "state == 'hot' ? time_in_state : -1"), 0.1, 1e-9)
		for _, e := range w.Frame().Entities {
			if w.Frame().Groups[e.Group].Name == kind.group && (e.Ramp == nil || e.Level == 0) {
				t.Errorf("%s: its colour is %v of %v", kind.scene, e.Level, e.Ramp)
			}
		}
	}
}

func TestMassAndRadiusOfEachKind(t *testing.T) {
	w := scenetest.Load(t, `
		agents:
		  adult: {spawn: {count: 1}, character: {height: 1.8}, vars: {first: mass}}
		  child: {spawn: {count: 1}, character: {height: 0.9}, vars: {share: mass / nearest(adult).mass}}
		walkers: {pac: {surface: {plane: [4, 4], cells: 4}, spawn: {count: 1}}}
		sand: {dune: {shape: {plane: [4, 3], paint: {damp: 7}}}}
		balls: {ball: {surface: dune, spawn: {count: 1}, radius: 0.5, vars: {first: mass}}}
		bodies: {crate: {shape: {box: [1, 2, 1]}, density: 10 / volume, vars: {first: mass}}}
		soft: {rope: {type: string, shape: {line: [[0, 0, 0], [1, 0, 0]]}, density: 1 + 2 * x, thickness: 0.1 + x / 5, vars: {first: mass + radius}}}`)
	for _, c := range []struct {
		group, expression string
		want, tolerance   float64
	}{
		{"adult", "mass", 75, 15}, {"adult", "first - mass", 0, 0}, {"child", "share", 1.0 / 8, 1e-6},
		{"pac", "mass / radius^3", 4000 * math.Pi / 3, 1e-6}, {"ball", "first", 500 * math.Pi / 3, 1e-9},
		{"dune", "radius", 2.5, 0}, {"dune", "mass", 0, 0}, {"dune", "damp", 7, 1e-9},
		{"crate", "first", 10, 1e-9}, {"rope", "first - 1.2 * x", 0.6, 1e-9},
		{"rope.stretch", "mass", 1, 1e-9}, {"rope.stretch", "radius", 0.2, 1e-9},
	} {
		allAre(t, c.expression+" of "+c.group, readOf(t, w, c.group, c.expression), c.want, c.tolerance)
	}
}

// hardest runs a world, and returns the largest impact on the first of a group.
func hardest(t *testing.T, w scenetest.World, group string, ticks int) (impact float64) {
	t.Helper()
	for range ticks {
		w.Run(1)
		impact = max(impact, readOf(t, w, group, "impact")[0])
	}
	return impact
}

func TestParticlesAndElementsFeelABlowButNotTheirWeight(t *testing.T) {
	const scene = `
		terrain: {plane: [9, 9]}
		soft: {bar: {type: string, shape: {line: [[0, 1.01, 0], [1, 1.01, 0]]}, density: 2, thickness: 0.01, velocity_damping: 0}}`
	for _, group := range []string{"bar", "bar.stretch"} {
		w := scenetest.Load(t, scene)
		allAre(t, "falling", []float64{hardest(t, w, group, 12)}, 0, 0)
		allAre(t, "1 kg from 1 m", []float64{hardest(t, w, group, 5)}, math.Sqrt(2*9.81), 0.2)
		allAre(t, "lying", []float64{hardest(t, w, group, 5)}, 0, 0)
	}
}

func TestBallsFeelTheMomentumThatTheyExchange(t *testing.T) {
	w := scenetest.Load(t, `
		shapes: {floor: {plane: [20, 20]}}
		balls:
		  post: {surface: floor, spawn: {points: [[3, 0, 0]]}, max_speed: 0}
		  shot: {surface: floor, spawn: {points: [[0, 0, 0]]}, max_speed: 2, steer: [{velocity: {value: [2, 0, 0]}}]}`)
	const restitution = 0.9
	want := readOf(t, w, "shot", "mass")[0] * 2 * (1 + restitution)
	allAre(t, "the blow", []float64{hardest(t, w, "post", 60)}, want, want/20)
}

func TestARigidStiffnessSoftensByItsCompliance(t *testing.T) {
	const rope = "soft: {rope: {type: string, shape: {line: [[0, 0, 0], [1, 0, 0]]}%s}}\n"
	for _, scene := range []string{
		fmt.Sprintf(rope, "") + "timeline: [{time: 0s, over: 1s, configure: {soft.rope.stretch.stiffness: 100}}]",
		fmt.Sprintf(rope, ", stretch: {behaviour: {states: {a: {}, b: {stiffness: 100}}, transitions: [{from: a, to: b, blend: 1s}]}}"),
	} {
		w := scenetest.Load(t, scene)
		w.Run(15)
		allAre(t, scene, readOf(t, w, "rope.stretch", "1 / stiffness"), 0.005, 0.0004)
		w.Run(16)
		allAre(t, scene, readOf(t, w, "rope.stretch", "stiffness"), 100, 0)
	}
}

func TestWarpAndWeftInAStateAndOnTheTimeline(t *testing.T) {
	const rag = "soft: {rag: {type: cloth, shape: {plane: [1, 1]}%s}}\n"
	for _, scene := range []string{
		fmt.Sprintf(rag, ", stretch: {stiffness: 1}") + "timeline: [{time: 0s, over: 0.1s, configure: {soft.rag.stretch.stiffness: [3, 4]}}]",
		fmt.Sprintf(rag, ", stretch: {behaviour: {states: {a: {stiffness: [3, 4]}}}}"),
	} {
		w := scenetest.Load(t, scene)
		w.Run(3)
		allAre(t, scene, readOf(t, w, "rag.stretch", "10 * stiffness + weft_stiffness"), 34, 1e-9)
	}
}

func TestNavigatingToTheNearerOfTwoFiles(t *testing.T) {
	const post = "v %[1]d 0 -1\nv %[1]d 0 1\nl 1 2\n"
	w := scenetest.Load(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}, steer: [{navigate: {target: [far.obj, near.obj]}}]}}",
		"far.obj", fmt.Sprintf(post, 9), "near.obj", fmt.Sprintf(post, -2))
	w.Run(90)
	allAre(t, "its x", readOf(t, w, "a", "arrived ? x : 0"), -2, 0.5)
}

func TestOneWhoStandsHasAFootPlantedOnEachSide(t *testing.T) {
	w := scenetest.Load(t, "agents: {a: {spawn: {points: [[0, 0, 0]]}}}")
	w.Run(3)
	allAre(t, "its feet are planted", readOf(t, w, "a", "min(left_planted, right_planted)"), 1, 0.01)
	allAre(t, "its soles' height", readOf(t, w, "a", "abs(left_foot.y) + abs(right_foot.y)"), 0, 0.02)
	allAre(t, "facing +Z, its left is toward +X", readOf(t, w, "a", "left_foot.x > 0.03 and right_foot.x < -0.03"), 1, 0)
}

func TestAShapesFrictionServesASoftThingButItsSwitchIsRefused(t *testing.T) {
	w := scenetest.Load(t, "soft: {rag: {type: cloth, shape: {plane: [1, 1], friction: 0.1}}}")
	allAre(t, "its friction", readOf(t, w, "rag", "friction"), 0.1, 0)
	if said := scenetest.Refusal(t, "bodies: {it: {shape: {sphere: 1, enabled: false}}}"); !strings.Contains(said, "on the group") {
		t.Error(said)
	}
}
