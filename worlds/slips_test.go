package worlds_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// Each value that is to be spoiled lies between ‹ and ›.
var spoilable = []string{
	`walkers: ‹{w: ‹{surface: ‹{plane: [4, 4], cells: 3}›, spawn: ‹{share: ‹0.3›}›, look: ‹pac›, hop_time: ‹0.1s›, max_turn_rate: ‹90›,
	  scale: ‹1›, eats: ‹true›, regrow: ‹1s›, steer: ‹[seek: ‹[1, 0, 1]›]›, color: ‹red›, enabled: ‹true›}›}›`,
	`sand: ‹{s: ‹{shape: ‹{plane: [3, 3], cells: 3}›, flatten: ‹1›}›}›
	balls: ‹{b: ‹{surface: ‹s›, spawn: ‹{count: ‹2›, at: ‹[0, 0, 0]›}›, radius: ‹0.3›, max_speed: ‹2›, force: ‹[1, 0, 0]›,
	  steer: [velocity: {value: ‹[1, 0, 0]›, weight: ‹1›}], dent: ‹{radius: ‹0.1›, depth: ‹0.1›}›}›}›`,
	`gravity: ‹[0, -9, 0]›
	terrain: ‹{plane: [9, 9]}›
	obstacles: ‹[b]›
	bodies: ‹{b: ‹{shape: ‹{box: [1, 1, 1], friction: ‹1›}›, spawn: ‹{count: ‹2›, in: ‹{box: [5, 5, 5]}›, rotate: ‹[1, 2, 3]›}›,
	  motion: ‹dynamic›, velocity: ‹[0, -1, 0]›, spin: ‹[1, 0, 0]›, density: ‹5›, restitution: ‹0.5›, damping: ‹1›, spin_damping: ‹1›,
	  force: ‹[1, 0, 0]›, wind: ‹{velocity: ‹[1, 0, 0]›, drag: ‹1›}›}›}›`,
	`bodies: {b: {shape: ‹{box: [1, 1, 1]}›, keys: ‹[‹{time: ‹0s›}›, {time: ‹1s›, move: ‹[1, 0, 0]›, turn: ‹[0, 9, 0]›, scale: ‹1›}]›}}`,
	`bodies:
	  b: {shape: ‹{box: [2, 1, 1]}›, friction: ‹1›,
	    fracture: ‹{chunks: ‹[‹[-1, 0, 0]›, [1, 0, 0]]›, fragments: ‹4›, weight: ‹1 + crack›, seed: ‹1›, inner_color: ‹red›}›,
	    activation: ‹{partner_radius: ‹3›, threshold: ‹0›, impulse: ‹1›, velocity_scale: ‹1›, spin_scale: ‹1›, preview: ‹false›}›,
	    chunk_keys: ‹[‹{where: ‹x < 0›, keys: ‹[{time: 0s}, {time: 1s, move: [-1, 0, 0]}]›}›]›}`,
}

var unmark = strings.NewReplacer("‹", "", "›", "")

var slips = []string{
	"null", "{}", "[]", "[null]", "{a: 1}", "true", "nonsense", "b", "gone.obj", "0", "-1", "1e-300", "1e300", ".nan", "1 / 0", "[1, 2]",
	"[1e300, 1e300, 0]", "'[1 / (x - x), 0, 0]'", "1 / (x - x)", "{line: [[0, 0, 0], [1, 0, 0]]}", "{plane: [1, 1]}",
}

// spoiled returns a scene with each of its marked values in turn replaced.
func spoiled(scene, slip string) (all []string) {
	var starts []int
	for i, r := range scene {
		switch r {
		case '‹':
			starts = append(starts, i)
		case '›':
			all = append(all, unmark.Replace(scene[:starts[len(starts)-1]]+slip+scene[i:]))
			starts = starts[:len(starts)-1]
		}
	}
	return all
}

func TestASlipInAnyValueIsPlacedOrHarmless(t *testing.T) {
	placed := regexp.MustCompile(`^scene\.yaml:\d+:\d+: `)
	for _, scene := range spoilable {
		for _, slip := range slips {
			for _, text := range spoiled(scene, slip) {
				if err := runBriefly(text, 3); err != nil && !placed.MatchString(err.Error()) {
					t.Errorf("%s\ngave: %v", text, err)
				}
			}
		}
	}
}

func runBriefly(scene string, ticks int) error {
	w, err := worlds.Load("scene.yaml", worlds.FS(scenetest.Files(scene)), worlds.Threads(1))
	if err != nil {
		return err
	}
	defer w.Close()
	for range ticks {
		if err := w.Step(); err != nil {
			return err
		}
		for _, e := range w.Frame().Entities {
			if !e.Position.Finite() || !e.Velocity.Finite() || !e.Orientation.Forward().Finite() {
				return fmt.Errorf("not finite: %+v", e)
			}
		}
	}
	return nil
}

func TestOneSlipIsOneError(t *testing.T) {
	for _, scene := range []string{
		"walkers: {w: {surface: nowhere, spawn: {share: 0.1}}}",
		"walkers: {w: {surface: [1, 2]}}",
		"walkers: {w: {surface: {box: [1, 1, 1]}, hop_time: 0s..0.2s}}",
		"bodies: {b: {shape: {box: [1, 1, 1]}, restitution: 0.5..1.001}}",
		"walkers: {w: {surface: {box: [1, 1, 1]}, look: [pac]}}",
		"bodies: {b: {shape: {box: [1, 1, 1]}, keys: [{time: 0s}, {time: soon}]}}",
		"bodies: {b: {shape: {box: [1, 1, 1]}, fracture: {chunks: [[1, 2]]}}}",
	} {
		if refusal := scenetest.Refusal(t, scene); strings.Count(refusal, "scene.yaml:") != 1 {
			t.Errorf("%s\ngave: %s", scene, refusal)
		}
	}
}

func TestANameInTwoSectionsIsOneError(t *testing.T) {
	const cord = "{type: string, shape: {line: [[0, 0, 0], [1, 0, 0]]}}"
	sections := []string{
		"shapes: {it: {sphere: 1}}", "vars: {it: 1}", "places: {it: {points: [[0, 0, 0]]}}", "agents: {it: {}}",
		"walkers: {it: {surface: {box: [1, 1, 1]}}}", "balls: {it: {surface: {box: [1, 1, 1]}}}", "sand: {it: {shape: {plane: [1, 1]}}}",
		"bodies: {it: {shape: {box: [1, 1, 1]}, fracture: {fragments: 2}}}", "soft: {it: " + cord + "}",
		"soft: {cord: " + cord + "}\nconstraints: {it: {type: pin, of: cord}}",
	}
	for i, first := range sections {
		for _, second := range sections[:i] {
			if first[:5] == second[:5] {
				continue
			}
			refusal := scenetest.Refusal(t, first+"\n"+second)
			if strings.Count(refusal, "scene.yaml:") != 1 || !strings.Contains(refusal, `the name "it" is taken`) {
				t.Errorf("%s\n%s\ngave: %s", first, second, refusal)
			}
		}
	}
}
