package constrain_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

// A tie is solved by itself on cloth, and with the strand on a string. Each of these has four particles of 0.25 kg.
var beads = map[string]string{
	"cloth":  "type: cloth, shape: {plane: [0.01, 0.01]}, density: 1e4, mass: uniform, collide: false",
	"string": "type: string, shape: {line: [[0, 0, -0.005], [0, 0, 0.005]], segments: 3}, density: 100, mass: uniform, collide: false",
}

func forBeads(t *testing.T, test func(t *testing.T, bead string)) {
	for name, bead := range beads {
		t.Run(name, func(t *testing.T) { test(t, bead) })
	}
}

const pinned = `
	soft: {it: {%s, velocity_damping: %v}}
	constraints: {pins: {type: pin, of: it, %s}}
	`

func TestAPinsForceFollowsItsDropoff(t *testing.T) {
	const sag = 0.25 * g / 100
	forBeads(t, func(t *testing.T, bead string) {
		for law, want := range map[string]float64{
			"":               0,
			"stiffness: 100": sag,
			"stiffness: 100, dropoff: {distance: 0.2}":                   0.1 - math.Sqrt(0.01-0.2*sag),
			"stiffness: 100, dropoff: {distance: 0.2, increasing: true}": math.Sqrt(0.2 * sag),
		} {
			r := load(t, pinned, bead, 30, law).after(2)
			near(t, "the sag with "+law, -r.at("it", "true").Y, want, 0.005)
			near(t, "the stretch", r.most("pins", "stretch"), want, 0.005)
			near(t, "the stress", r.most("pins", "stress"), 0.25*g, 0.005)
		}
	})
}

func TestStretchFollowsItsDropoff(t *testing.T) {
	for law, share := range map[string]float64{"distance: 2": 0.75, "distance: 2, increasing: true": 0.25, "distance: 0.4": 0} {
		for _, shape := range []string{"string, shape: {line: [[0, 0, 0], [1, 0, 0]]}", "cloth, shape: {plane: [1, 1]}"} {
			r := load(t, `
				soft: {it: {type: %s, start: {scale: [1.5, 1, 1]}, stretch: {stiffness: 10, dropoff: {%s}}}}
				constraints: {pins: {type: pin, of: it}}`, shape, law).after(0.1)
			near(t, "the stress with "+law, r.mean("it.stretch", "stress", "stretch > 0.49"), 5*share, 0.002)
		}
	}
}

// At a share ζ of critical, a mass that is let go overshoots by exp(−πζ / √(1 − ζ²)).
func TestDampingIsAShareOfCritical(t *testing.T) {
	overshoot := math.Exp(-math.Pi * 0.3 / math.Sqrt(1-0.09))
	deepest := func(r rig, group, depth string) (most float64) {
		for range 60 {
			most = max(most, r.after(1.0/60).most(group, depth))
		}
		return most
	}
	forBeads(t, func(t *testing.T, bead string) {
		r := load(t, pinned+"substeps: 30", bead, 0, "stiffness: 9, damping: 0.3")
		near(t, "the deepest sag", deepest(r, "it", "-y"), 0.25*g/9*(1+overshoot), 0.005)
	})
	// A triangle's edges, each a spring of its own in turn, and a string's one segment.
	for _, shape := range []string{"string, shape: {line: [[0, 0, 0], [1, 0, 0]]}, density: 1", "cloth, shape: {plane: [1, 1]}, density: 1, mass: uniform"} {
		r := load(t, `
			gravity: [0, 0, 0]
			substeps: 30
			soft: {it: {type: %s, velocity_damping: 0, start: {scale: [0.9, 1, 1]}, stretch: {stiffness: 'abs(abs(z) - 0.5) < 0.1 or edge_length == 1 ? 9 : 0', damping: 0.3}}}`, shape)
		near(t, "the overshoot", deepest(r, "it.stretch", "stretch"), 0.1*overshoot, 0.02)
	}
}

func TestKeysMoveAndTurnPinsAboutTheirMiddle(t *testing.T) {
	r := load(t, `
		soft: {it: {type: cloth, shape: {plane: [2, 2], cells: 2, at: [5000, 0, 0]}}}
		constraints:
		  pins: {type: pin, of: it, where: x > 5000.5, keys: [{time: 0s}, {time: 2s, move: [0, 2, 0], turn: [180, 0, 0]}]}`).after(1)
	between(t, "how far a corner is off", r.at("it", "index == 2").Sub(geom.Vec3{X: 5001, Y: 2}).Len(), 0, 1e-6)
}

const attached = `
	shapes: {wall: {box: [0.2, 9, 9], at: [-0.605, 0, 0], keys: [{time: 0s}, {time: 1s, move: [0, 0, %v]}]}}
	soft: {it: {%s, velocity_damping: 8}}
	constraints: {hook: {type: attach, of: it, to: wall, %s}}
	`

func TestAnAttachKeepsItsDistanceAndTangentStiffnessItsSide(t *testing.T) {
	forBeads(t, func(t *testing.T, bead string) {
		r := load(t, attached, 1, bead, "").after(5)
		between(t, "how far it is from hanging", r.at("it", "true").Sub(geom.Vec3{X: -0.505, Y: -0.505, Z: 1}).Len(), 0, 0.01)
		near(t, "the sag", -load(t, attached, 0, bead, "tangent_stiffness: 500").after(2).at("it", "true").Y, 0.25*g/500, 0.02)
		if r = load(t, attached, 0, bead, "break: {angle: 45}").after(1); r.count("hook") != 0 {
			t.Error("it swung through 45° and held")
		}
	})
}

func TestAnAttachAndItsBodyShareMomentum(t *testing.T) {
	forBeads(t, func(t *testing.T, bead string) {
		r := load(t, `
			gravity: [0, 0, 0]
			soft: {it: {%s, velocity_damping: 0}}
			bodies: {puck: {shape: {box: [1, 1, 1], at: [1, 0, 0]}, density: 3, velocity: [4, 0, 0]}}
			constraints: {tow: {type: attach, of: it, to: puck, tangent_stiffness: 100}}`, bead).after(1)
		near(t, "its speed", r.mean("it", "vx", "true"), 3, 0.01)
		near(t, "the body's", r.mean("puck", "vx", "true"), 3, 0.01)
	})
}

func TestACapeGoesAndTurnsWithItsAgent(t *testing.T) {
	r := load(t, `
		agents: {hero: {spawn: {points: [[0, 0, 0]]}, steer: [{seek: {target: [3, 0, 0]}}]}}
		soft: {cape: {type: cloth, shape: {plane: [0.2, 0.6], cells: [2, 6], rotate: [90, 0, 0], at: [0, 1.1, -0.25]}, collide: false, velocity_damping: 3}}
		constraints: {clasp: {type: attach, of: cape, where: y > 1.39, to: hero, tangent_stiffness: 1e6}}`).after(1.5)
	behind := r.at("cape", "index == 1").Sub(r.at("hero", "true"))
	between(t, "how far it is from the agent's back", behind.Sub(geom.Vec3{X: -0.25, Y: 1.4}).Len(), 0, 0.005)
}

// A load at a place inside a cell is shared among its corners by the lever rule.
func TestAStitchPullsOnThePlaceThatItIsSewnTo(t *testing.T) {
	for name, target := range map[string]string{
		"line":     "string, shape: {line: [[-0.25, 0.1, 0], [0.75, 0.1, 0]]}",
		"triangle": "cloth, shape: three.obj",
		"quad":     "cloth, shape: {plane: [1, 1], at: [0.25, 0.1, -0.1]}",
	} {
		const scene = `
			gravity: [0, 0, 0]
			substeps: 40
			soft:
			  it: {%s, velocity_damping: 20, force: [0, -1, 0]}
			  frame: {type: %s, density: 1, collide: false}
			constraints:
			  pins: {type: pin, of: frame}
			  sewn: {type: stitch, of: it, to: frame, nearest_point: %v}`
		files := []string{"three.obj", "v -0.25 0.1 0\nv 0.75 0.1 1\nv 0.75 0.1 -1\nf 1 2 3\n"}
		r := loadWith(t, files, scene, beads["cloth"], target, false).after(1)
		between(t, "how far it has moved from its "+name, r.at("it", "true").Len(), 0, 1e-3)
		near(t, "the load on the far side of a "+name, r.sum("pins", "x > 0 ? stress : 0"), 0.25, 0.01)
		near(t, "all the load", r.sum("pins", "stress"), 1, 0.01)
		r = loadWith(t, files, scene, beads["cloth"], target, true).after(3)
		between(t, "the load there with nearest_point", r.sum("pins", "x > 0 ? stress : 0"), 0, 1e-6)
	}
}

func TestStickyTiesAreMadeOnTouchOneToAPointAndOnlyInTheirTime(t *testing.T) {
	const scene = `
		soft: {rag: {type: cloth, shape: {plane: [1, 1], cells: 3, at: [0, 1.25, 0]}, velocity_damping: 0, collide: false}}
		constraints:
		  glue: {type: attach, of: rag, to: {plane: [9, 9]}, max_distance: 0.1, tangent_stiffness: 1e3, create: {%s}, %s}
		`
	r := load(t, scene, "", "")
	if before, after := r.after(0.4).count("glue"), r.after(1).count("glue"); before != 0 || after != 16 || r.most("glue", "index") != 15 {
		t.Errorf("there are %d ties before it lands, and %d after", before, after)
	}
	between(t, "its height", r.at("rag", "true").Y, 0, 0.1)
	for _, window := range []string{"until: 0.4s", "from: 0.6s"} {
		near(t, "the fall with "+window, 1.25-load(t, scene, window, "").after(1).at("rag", "true").Y, g/2, 0.01)
	}

	r = load(t, scene+"timeline: [{time: 1s, over: 0.5s, configure: {constraints.glue.rest_scale: 0.01}}]", "", "stiffness: 1e4")
	between(t, "its height once drawn in", r.after(2).at("rag", "true").Y, -0.002, 0.002)
	r = load(t, scene, "until: 1s", "behaviour: {states: {wet: , dry: {enter: [break]}}, transitions: [{from: wet, to: dry, after: 1s}]}")
	if wet, dry := r.after(1.4).count("glue"), r.after(0.2).count("glue"); wet != 16 || dry != 0 {
		t.Errorf("there are %d ties while they are wet, and %d when dry", wet, dry)
	}
}

func TestAStateAndTheTimelineChangeALaw(t *testing.T) {
	r := load(t, hanging+"timeline: [{time: 1s, configure: {soft.sheet.stretch.stiffness: 250}}, {time: 2.5s, configure: {soft.sheet.density: 0.5}}]", 15, 4, 0, "stiffness: 500")
	near(t, "the extension", extension(r.after(1)), g/1000, 0.04)
	near(t, "the extension when softer", extension(r.after(1.5)), g/500, 0.04)
	near(t, "the extension when lighter", extension(r.after(1.5)), g/1000, 0.04)

	r = load(t, pinned, beads["cloth"], 30, "behaviour: {states: {firm: , weak: {stiffness: 100}}, transitions: [{from: firm, to: weak, when: stress > 2, blend: 0.2s}]}")
	near(t, "the sag in its state", -r.after(2).at("it", "true").Y, 0.25*g/100, 0.005)
}

// Let go on a spring, a weight overshoots its rest by exp(−πζ/√(1 − ζ²)) of its sag.
func TestASpringyPinIsDampedUnlessItIsToldNotToBe(t *testing.T) {
	for damping, overshoot := range map[string]float64{"": 0.729, "damping: 0,": 1} {
		r := load(t, `
			substeps: 100
			soft: {it: {type: string, shape: {line: [[0, 0, 0], [1, 0, 0]]}, density: 2, velocity_damping: 0}}
			constraints: {hooks: {type: pin, of: it, %s stiffness: 10}}`, damping)
		lowest := 0.0
		for range 40 {
			lowest = min(lowest, r.after(1.0/30).at("it", "index == 0").Y)
		}
		near(t, "the lowest, with "+damping, lowest, -g/10*(1+overshoot), 0.01)
	}
}
