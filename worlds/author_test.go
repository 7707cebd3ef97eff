package worlds_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/jostle/jostle/components/geom"
)

// author writes a random scene that is valid, and busy from its first ticks.
type author struct {
	*rand.Rand
	strings.Builder
	origin geom.Vec3 // the middle of the terrain
}

// terrainReach is from the middle of the terrain to its edge.
const terrainReach = 4.5

const sliding = "[{time: 0s}, {time: 0.5s, move: [-3, 0, 0], turn: [0, 90, 0]}]"

func newAuthor(seed uint64) *author {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	if a.IntN(4) == 0 {
		a.origin = geom.Vec3{X: 5000, Y: 100, Z: -5000}
	}
	a.line("seed: ", fmt.Sprint(a.IntN(99)), "\nsubsteps: ", a.pick("1", "3", "3"), "\ntick_rate: ", a.pick("30", "30", "10", "50"))
	for _, part := range []func(){a.level, a.crowd, a.surfaces, a.bodies, a.softs, a.constraints, a.timeline} {
		part()
	}
	return a
}

func (a *author) line(parts ...string) { a.WriteString(strings.Join(parts, "") + "\n") }

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// maybe returns one of some further keys, or none.
func (a *author) maybe(keys ...string) string {
	if a.IntN(3) == 0 {
		return ""
	}
	return ", " + a.pick(keys...)
}

// at returns a point near the terrain.
func (a *author) at(x, y, z float64) string {
	return fmt.Sprintf("[%g, %g, %g]", a.origin.X+x, a.origin.Y+y, a.origin.Z+z)
}

// keys returns those that any group may have. Its behaviour does one of some actions.
func (a *author) keys(settings string, actions ...string) string {
	action := a.pick(append(actions, "despawn", "send: bang")...)
	return a.maybe("enabled: false", "color: {by: speed, range: [0, 2]}", "vars: {n: 0..1}", "color: red") + a.maybe(fmt.Sprintf(
		"behaviour: {states: {calm: {}, wild: {%s, enter: [%s]}}, transitions: [{from: calm, to: wild, %s}, {from: wild, to: calm, after: 0.1s}]}",
		settings, action, a.pick("when: chance(3)", "after: 0s..0.5s, blend: 0.2s", "when: impact > 0", "when: distance(nearest(people)) < 1")))
}

func (a *author) spawn() string {
	return a.pick("{count: 4}", "{rate: 15}", "{count: 3, at: "+a.at(1, 2, 0)+"}", "{formation: [2, 2], at: "+a.at(0, 0, 0)+"}",
		"{points: ["+a.at(0, 1, 0)+", "+a.at(0, 1, 0)+"]}")
}

func (a *author) steer(more ...string) string {
	return a.maybe("steer: [" + a.pick(append(more, "wander", "seek: nearest(pacs)", "flee: nearest(rocks), separate",
		"pursue: nearest(marbles), align, cohere", "seek: "+a.at(1, 0, 1)+", avoid", "seek: nearest(rag)")...) + "]")
}

func (a *author) level() {
	a.line("terrain: floor\nobstacles: [paddle, gate", a.maybe("rocks", "slab", "rocks, slab"), "]\nshapes:")
	a.line("  floor: {plane: [9, 9], at: ", a.at(0, 0, 0), a.maybe("cells: 4, displace: 0.2 * sin(x * 70)", "friction: 0"), "}")
	a.line("  paddle: {box: [5, 1, 2], at: ", a.at(2, 0.5, 3), ", keys: ", sliding, "}")
	a.line("  gate: {box: [0.2, 2, 3], at: ", a.at(-3, 0.7, 0), "}")
	a.line("  yard: {box: [3, 2, 3], at: ", a.at(1, 0, -1), "}")
	a.line("  globe: {at: ", a.at(0, 0, 0), ", ", a.surface(), "}")
	a.line("zones: {mud: {shape: yard", a.maybe("speed_scale: 0.3", "cost: 5", "one_way: [1, 0, 0]"), "}}")
	a.line("places: {desk: {points: [", a.at(3, 0, -3), "]", a.maybe("queue: {line: ["+a.at(2, 0, -3)+", "+a.at(0, 0, -3)+"]}"), "}}")
	a.line("measures: {packed: {density: yard, every: 0.2s}, pace: {speed: yard, of: people}, ",
		"flow: {crossing: {line: [", a.at(0, 0, -4), ", ", a.at(0, 0, 4), "]}}}")
}

func (a *author) crowd() {
	a.line("agents:")
	for _, pair := range [][2]string{{"people", "guards"}, {"guards", "people"}} {
		a.line("  ", pair[0], ": {spawn: ", a.pick("{count: 3}", a.spawn()),
			a.steer("navigate: slot", "navigate: desk", "navigate: [yard, gate]", "navigate: nearest(logs)", "navigate: nearest("+pair[1]+")",
				"navigate: paddle", "navigate: "+a.at(-4, 0, 0)),
			a.maybe("character: {foot_ik: true}", "look_at: nearest(rope)", "clip: {name: walk, root_motion: true}", "preferred_speed: 9"),
			a.keys(a.pick("radius: 0.3", "clip: run", "clip: {name: shamble, loop: false}", "look_at: nearest(rocks)"),
				"ragdoll", "ragdoll: {push: [0, 3, 0]}", "join: "+pair[1], "claim: desk", "claim: desk, ragdoll", "release",
				"ragdoll, join: "+pair[1]), "}")
	}
}

func (a *author) surface() string {
	return a.pick("plane: [6, 6], cells: 8", "sphere: 2, cells: [12, 6]", "torus: [3, 1], cells: [12, 6], inside_out: true",
		"box: [5, 0.05, 5], cells: [5, 1, 5]", "cylinder: [2, 3], cells: [12, 4]")
}

func (a *author) surfaces() {
	a.line("sand: {dune: {shape: {at: ", a.at(0, 0, 0), ", ", a.surface(), "}", a.keys("flatten: 9"), "}}")
	land := a.pick("globe", "dune")
	a.line("walkers:")
	a.line("  pacs: {look: pac, hop_time: 0.1s, surface: ", land, ", spawn: ", a.spawn(), a.steer(), a.keys("scale: 2", "join: ghosts"), "}")
	a.line("  ghosts: {hop_time: 10ms..0.2s, surface: ", land, ", spawn: {share: 0.2}", a.steer(), a.keys("eats: true", "join: pacs"), "}")
	land = a.pick("globe", "dune", "dune")
	a.line("balls:")
	a.line("  marbles: {dent: {}, surface: ", land, ", spawn: ", a.spawn(), a.steer(), a.keys("max_speed: 0", "join: shot"), "}")
	a.line("  shot: {max_speed: 20, surface: ", land, ", spawn: {count: 3}", a.keys("radius: 0.5", "join: marbles"), "}")
}

func (a *author) solid() string {
	return a.pick("box: [0.5, 0.3, 0.4]", "sphere: 0.3, cells: [8, 4]", "capsule: [0.15, 0.8], cells: [6, 5]", "cylinder: [0.3, 0.4], cells: [6, 1]",
		"torus: [0.3, 0.1], cells: [5, 3]", "hull: [[0, 0, 0], [0.6, 0, 0], [0, 0.6, 0], [0, 0, 0.6]]")
}

func (a *author) bodies() {
	a.line("bodies:")
	a.line("  rocks: {shape: {", a.pick(a.solid(), "sphere: 0.3", "capsule: [0.15, 0.8]"), "}, spawn: ", a.spawn(),
		a.maybe("velocity: [0, -6, 1], spin: [90, 0, 400]", "wind: {velocity: [5, 0, 0]}", "motion: static", "keys: "+sliding),
		a.keys("density: 20, force: [0, 20, 0]", "spawn: {group: rocks, at: position}", "join: logs"), "}")
	a.line("  logs: {shape: {", a.solid(), "}, spawn: {count: 1}", a.maybe("motion: static", "keys: "+sliding),
		a.keys("damping: 3", "join: rocks"), "}")
	a.line("  slab: {shape: {box: [3, 0.3, 2], at: ", a.at(0, 0.8, -2), ", rotate: [10, 0, 0]}, fracture: {chunks: 3, fragments: 14}",
		a.maybe("activation: {threshold: 0..0.05, impulse: 50}, velocity: [0, -5, 0]", "activation: {preview: true, threshold: 0}",
			"activation: {}, chunk_keys: [{where: index == 0, keys: "+sliding+"}]", "activation: {impulse: 1}, motion: static"),
		a.keys("friction: 0", "activate", "join: slab", "join: rocks"), "}")
}

// law returns the keys of a stretch, a bend or a constraint.
func (a *author) law(stiffness string) string {
	return a.pick("damping: 0", "stiffness: "+stiffness, "damping: 0.5, stiffness: "+stiffness) +
		a.maybe("plastic: {threshold: 0.01}", "break: {stress: 0..5}", "dropoff: {distance: 0.1}", "rest_scale: 0.7") +
		a.keys("stiffness: 1", "break")
}

// matter returns the keys that any soft thing may have.
func (a *author) matter() string {
	return a.maybe("velocity: [0, -6, 1]", "wind: {velocity: [5, 0, 0]}", "start: {scale: [1, 0.2, -1]}", "mass: uniform",
		"rest: {position: rest_position * (1 + time)}", "spawn: {rotate: 30, points: ["+a.at(0, 1, 0)+", "+a.at(2, 1.5, 0)+"]}") + a.keys(a.pick("density: 3", "collide: false", "thickness: 0.1", "force: [0, 30, 0]"))
}

func (a *author) softs() {
	a.line("soft:")
	a.line("  rag: {type: cloth, shape: {plane: [2, 2], cells: 4, at: ", a.at(0, 1.2, 0), "}, cut: {line: [", a.at(0, 1.2, -1), ", ", a.at(0, 1.2, 1), "]}",
		", stretch: {model: ", a.pick("edges", "triangles"), ", ", a.law("50"), "}, bend: {model: ", a.pick("angle", "distance"), ", ", a.law("1e-4"), "}",
		a.maybe("display: {plane: [2, 2], cells: 6, at: "+a.at(0, 1.2, 0)+"}"), a.matter(), "}")
	a.line("  jelly: {type: solid, cell_size: 0.3, shape: {box: [0.6, 0.6, 0.6], at: ", a.at(0.5, 0.6, -0.5), "}, stretch: {", a.law("1e4"), "}",
		a.maybe("membrane: {stretch: {"+a.law("50")+"}}", "display: {sphere: 0.3, cells: [6, 4], at: "+a.at(0.5, 0.6, -0.5)+"}"), a.matter(), "}")
	a.line("  rope: {type: ", a.pick("string", "hair"), ", shape: {segments: 3, line: [", a.at(-1, 1.2, -1), ", ", a.at(0, 2, 0), ", ", a.at(1, 2, -1), "]}",
		", stretch: {", a.law("100"), "}", a.maybe("bend: {"+a.law("0.01")+"}"), a.matter(), "}")
}

func (a *author) constraints() {
	soft := func() string { return a.pick("rag", "jelly", "rope") }
	slide := func() string { return a.maybe("slide: {}", "slide: {follow: 0.5, method: traverse}") }
	create := func() string { return a.pick(", where: index < 2", ", create: {until: 0.4s}, max_distance: 0.4") }
	a.line("constraints:")
	a.line("  pins: {type: pin, of: ", soft(), ", where: index < 2, ", a.law("50"), a.maybe("keys: "+sliding, "create: {from: 0.2s}"), "}")
	a.line("  seam: {type: weld, of: rag, to: ", a.pick("rag", "rag", "rope"), ", ", a.law("50"), "}")
	a.line("  thread: {type: stitch, of: ", soft(), ", to: ", soft(), create(), a.pick(slide(), ", nearest_point: true"), ", ", a.law("50"), "}")
	for _, name := range []string{"hooks", "glue"} {
		a.line("  ", name, ": {type: attach, of: ", soft(), ", to: ", a.pick("floor", "paddle", "gate", "people", "rocks", "logs", "slab", "slab.chunks"),
			create(), slide(), a.maybe("tangent_stiffness: 20"), ", ", a.law("50"), "}")
	}
}

func (a *author) cue() string {
	thing := a.pick("agents.people", "agents.guards", "walkers.pacs", "walkers.ghosts", "balls.marbles", "sand.dune", "bodies.rocks", "bodies.slab",
		"soft.rag", "soft.jelly", "soft.rope", "soft.rag.stretch", "constraints.pins", "constraints.seam", "constraints.hooks",
		"shapes.paddle", "shapes.gate", "shapes.yard")
	return a.pick(
		fmt.Sprintf("configure: {%s.enabled: %s}", thing, a.pick("true", "true", "false")),
		fmt.Sprintf("configure: {%s.enabled: %s}", thing, a.pick("true", "false")),
		fmt.Sprintf("spawn: {group: %s, count: 3}", a.pick("people", "pacs", "marbles", "rocks")),
		fmt.Sprintf("spawn: {group: %s, rotate: [0..90, 0, 0], %s}", a.pick("rag", "jelly", "rope", "slab"), a.pick("count: 1", "at: "+a.at(1, 3, 0))),
		"configure: {"+a.pick("gravity: [3, -5, 0]", "bodies.slab.density: 50", "bodies.slab.force: [0, 30, 0]",
			"balls.marbles.radius: 0.6", "walkers.pacs.hop_time: 40ms", "sand.dune.flatten: 50", "agents.people.radius: 0.4",
			"zones.mud.cost: 20", "soft.rag.density: 2", "soft.rope.stretch.rest_scale: 2", "soft.jelly.thickness: 0.2",
			"constraints.hooks.rest_scale: 0")+"}"+a.maybe("over: 0.2s"))
}

func (a *author) timeline() {
	a.line("timeline:")
	for range 12 {
		a.line("  - {time: ", fmt.Sprint(a.IntN(500)), "ms, ", a.cue(), "}")
	}
}
