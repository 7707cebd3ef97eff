package worlds_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// author writes random scenes that are valid, and busy from their first ticks.
type author struct{ *rand.Rand }

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// maybe returns one of some further keys, or none.
func (a author) maybe(keys ...string) string {
	if a.IntN(3) == 0 {
		return ""
	}
	return ", " + a.pick(keys...)
}

// keys returns those that any group may have. Its behaviour does one of some actions.
func (a author) keys(settings string, actions ...string) string {
	action := a.pick(append(actions, "despawn", "send: bang")...)
	return a.maybe("enabled: false", "color: {by: speed, range: [0, 2]}", "vars: {n: 0..1}") + a.maybe(fmt.Sprintf(
		"behaviour: {states: {calm: {}, wild: {%s, enter: [%s]}}, transitions: [{from: calm, to: wild, %s}, {from: wild, to: calm, after: 0.1s}]}",
		settings, action, a.pick("when: chance(3)", "after: 0s..0.5s", "when: impact > 0")))
}

func (a author) spawn() string {
	return a.pick("{count: 4}", "{rate: 15}", "{count: 3, at: [1, 2, 0]}", "{formation: [2, 2]}", "{points: [[0, 1, 0], [0, 1, 0]]}")
}

func (a author) steer() string {
	return a.maybe("steer: [wander]", "steer: [seek: nearest(pacs)]", "steer: [flee: nearest(rocks), separate]",
		"steer: [pursue: nearest(marbles), align, cohere]", "steer: [seek: [1, 0, 1], avoid]")
}

func (a author) surface() string {
	return a.pick("{plane: [6, 6], cells: 8}", "{sphere: 2, cells: [12, 6]}", "{torus: [3, 1], cells: [12, 6], inside_out: true}",
		"{box: [5, 0.05, 5], cells: [5, 1, 5]}", "{cylinder: [2, 3], cells: [12, 4]}")
}

func (a author) solid() string {
	return a.pick("box: [0.5, 0.3, 0.4]", "sphere: 0.3", "capsule: [0.15, 0.8]", "cylinder: [0.3, 0.4], cells: [6, 1]",
		"torus: [0.3, 0.1], cells: [5, 3]", "hull: [[0, 0, 0], [0.6, 0, 0], [0, 0.6, 0], [0, 0, 0.6]]")
}

func (a author) cue() string {
	group := a.pick("agents.people", "walkers.pacs", "walkers.ghosts", "balls.marbles", "sand.dune", "bodies.rocks", "bodies.slab")
	return a.pick(
		fmt.Sprintf("configure: {%s.enabled: %s}", group, a.pick("true", "true", "false")),
		fmt.Sprintf("spawn: {group: %s, count: 3}", a.pick("people", "pacs", "marbles", "rocks")),
		fmt.Sprintf("configure: {shapes.paddle.enabled: %s}", a.pick("true", "false")),
		"configure: {"+a.pick("gravity: [3, -5, 0]", "bodies.slab.density: 50", "bodies.slab.force: [0, 30, 0]",
			"balls.marbles.radius: 0.6", "walkers.pacs.hop_time: 40ms", "sand.dune.flatten: 50")+"}"+a.maybe("over: 0.2s"))
}

func (a author) scene() string {
	const sliding = "[{time: 0s}, {time: 0.5s, move: [-3, 0, 0], turn: [0, 90, 0]}]"
	var text strings.Builder
	line := func(parts ...string) { text.WriteString(strings.Join(parts, "") + "\n") }
	line("seed: ", fmt.Sprint(a.IntN(99)), "\nsubsteps: 3\nterrain: {plane: [9, 9]}")
	line("obstacles: [paddle", a.maybe("rocks", "slab", "rocks, slab"), "]")
	line("shapes: {globe: ", a.surface(), ", paddle: {box: [5, 1, 2], at: [2, 0.5, 3], keys: ", sliding, "}}")
	line("agents: {people: {spawn: {count: 5}", a.steer(), a.keys("radius: 0.3"), "}}")
	line("sand: {dune: {shape: ", a.surface(), a.keys("flatten: 9"), "}}")
	land := a.pick("globe", "dune")
	line("walkers:")
	line("  pacs: {look: pac, hop_time: 0.1s, surface: ", land, ", spawn: ", a.spawn(), a.steer(), a.keys("scale: 2", "join: ghosts"), "}")
	line("  ghosts: {hop_time: 0s..0.2s, surface: ", land, ", spawn: {share: 0.2}", a.steer(), a.keys("eats: true", "join: pacs"), "}")
	land = a.pick("globe", "dune", "dune")
	line("balls:")
	line("  marbles: {dent: {}, surface: ", land, ", spawn: ", a.spawn(), a.steer(), a.keys("max_speed: 0", "join: shot"), "}")
	line("  shot: {max_speed: 20, surface: ", land, ", spawn: {count: 3}", a.keys("radius: 0.5", "join: marbles"), "}")
	line("bodies:")
	line("  rocks: {shape: {", a.solid(), "}, spawn: ", a.spawn(),
		a.maybe("velocity: [0, -6, 1], spin: [90, 0, 400]", "wind: {velocity: [5, 0, 0]}", "motion: static", "keys: "+sliding),
		a.keys("density: 20, force: [0, 20, 0]", "spawn: {group: rocks, at: position}", "join: logs"), "}")
	line("  logs: {shape: {", a.solid(), "}, spawn: {count: 1}", a.maybe("motion: static", "keys: "+sliding),
		a.keys("damping: 3", "join: rocks"), "}")
	line("  slab: {shape: {box: [3, 0.3, 2], at: [0, 0.8, -2], rotate: [10, 0, 0]}, fracture: {chunks: 3, fragments: 14}",
		a.maybe("activation: {threshold: 0..0.05, impulse: 50}, velocity: [0, -5, 0]", "activation: {preview: true, threshold: 0}",
			"activation: {}, chunk_keys: [{where: x < 0, keys: "+sliding+"}]", "activation: {impulse: 1}, motion: static"),
		a.keys("friction: 0", "activate", "join: slab"), "}")
	line("timeline:")
	for range 8 {
		line("  - {time: ", fmt.Sprint(a.IntN(500)), "ms, ", a.cue(), "}")
	}
	return text.String()
}

func TestMixedScenesStayFiniteAndSurviveRollback(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			scene := author{rand.New(rand.NewPCG(seed, 0))}.scene()
			defer func() {
				if t.Failed() {
					t.Log(scene)
				}
			}()
			files := worlds.FS(scenetest.Files(scene))
			w := scenetest.Open(t, "scene.yaml", files, worlds.Threads(1))
			twin := scenetest.Open(t, "scene.yaml", files, worlds.Threads(3))
			for w.Tick() < 20 {
				before := w.Snapshot(nil)
				for _, e := range w.Run(2) {
					if !e.Position.Finite() || !e.Velocity.Finite() || !e.Orientation.Forward().Finite() || !e.Normal.Finite() {
						t.Fatalf("at tick %d: %+v", w.Tick(), e)
					}
				}
				if err := twin.Restore(before); err != nil {
					t.Fatal(err)
				}
				if twin.Run(2); twin.Hash() != w.Hash() {
					t.Fatalf("by tick %d, a restored world has gone differently", w.Tick())
				}
				twin.Run(1) // so that what it keeps outside snapshots is not what the other had
			}
		})
	}
}
