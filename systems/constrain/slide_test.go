package constrain_test

import (
	"math"
	"testing"
)

func TestASlidingAnchorHasNoFriction(t *testing.T) {
	for _, ramp := range []string{
		"{line: [[-4, 3, 0], [4, -3, 0]], segments: 30}, rest_scale: 0",
		"{plane: [10, 1], cells: [30, 2], rotate: [0, 0, -36.8699]}, rest_scale: 0",
		"{plane: [10, 1], cells: [30, 2], rotate: [0, 0, -36.8699], at: [0, 0.01, 0]}",
	} {
		for _, method := range []string{"closest", "traverse"} {
			forBeads(t, func(t *testing.T, bead string) {
				r := load(t, `
					soft: {it: {%s, velocity_damping: 0, stretch: {stiffness: 0}}}
					constraints: {ring: {type: attach, of: it, to: %s, slide: {method: %s}}}`, bead, ramp, method).after(1)
				near(t, "the run down "+ramp, r.at("it", "true").X, 0.8*0.6*g/2, 0.01)
			})
		}
	}
}

func TestAnAnchorKeepsUpWithItsShareAsPaintedOnTheTarget(t *testing.T) {
	const scene = `
		soft:
		  it: {%s}
		  %s
		shapes:
		  rail: {line: [[-1, 0, 0], [3, 0, 0]], segments: 40, paint: {slick: 'x < 0.55 ? 1 : 0'}}
		constraints:
		  hand: {type: pin, of: it, keys: [{time: 0s}, {time: 1s, move: [1, 0, 0]}]}
		  ring: {type: %s, of: it, stiffness: 1e-3, rest_scale: 0, slide: {follow: %s}}
		  %s`
	for follow, lag := range map[string]float64{"1": 0, "0.25": 0.75, "0": 1, "slick": 0.4, "'x < 0.3 ? 1 : 0.5'": 0.35} {
		r := load(t, scene, beads["cloth"], "", "attach, to: rail", follow, "").after(1)
		between(t, "the lag of an attach with "+follow, r.mean("ring", "stretch", "true"), lag-0.02, lag+0.02)
		r = load(t, scene, beads["cloth"], "wire: {type: string, shape: rail}", "stitch, to: wire", follow, "posts: {type: pin, of: wire}").after(1)
		between(t, "the lag of a stitch with "+follow, r.mean("ring", "stretch", "true"), lag-0.02, lag+0.02)
	}
}

func TestTheTimelineStartsASlideAndAWindThatWereNotWritten(t *testing.T) {
	r := load(t, `
		gravity: [0, 0, 0]
		soft: {it: {%s, velocity_damping: 0}, free: {%[1]s, velocity: [0, 1, 0], velocity_damping: 0}}
		constraints: {ring: {type: attach, of: it, to: {plane: [9, 9]}}}
		timeline:
		  - {time: 0s, configure: {soft.it.wind.velocity: [2, 0, 0]}}
		  - {time: 1s, configure: {constraints.ring.slide.follow: 1, soft.free.wind.velocity: [0, 0, 0]}}`, beads["cloth"]).after(2)
	near(t, "its speed", r.mean("it", "vx", "true"), 2*(1-1/math.E), 0.001)
	near(t, "the speed of the other", r.mean("free", "vy", "true"), 1/math.E, 0.001)
}

func TestTraversalCrossesMixedCellsAndWeldsButNoGap(t *testing.T) {
	// A line, a triangle, a quad and a line in a row; and past a gap, another line.
	files := []string{"way.obj", `v -1 0 0
		v 1 0 0
		v 2 0 1
		v 2 0 -1
		v 3 0 1
		v 3 0 -1
		v 4 0 -1
		v 4.1 0 -1
		v 9 0 -1
		l 1 2
		f 2 3 4
		f 4 3 5 6
		l 6 7
		l 8 9`}
	const hand = "hand: {type: pin, of: it, keys: [{time: 0s}, {time: 0.5s, move: [3, 0, -1]}, {time: 1s, move: [6, 0, -1]}]}"
	for method, lag := range map[string]float64{"traverse": 2, "closest": 0} {
		r := loadWith(t, files, `
			soft: {it: {%s}}
			constraints:
			  %s
			  ring: {type: attach, of: it, to: way.obj, stiffness: 1e-3, rest_scale: 0, slide: {method: %s}}`, beads["cloth"], hand, method).after(1)
		between(t, "the lag by "+method, r.mean("ring", "stretch", "true"), lag-0.01, lag+0.01)
	}

	const scene = `
		soft:
		  it: {%s}
		  wire: {type: string, shape: {line: [[-1, 0, 0], [1, 0, 0]], segments: 3}, collide: false}
		  sheet: {type: cloth, shape: {plane: [8, 4], cells: [8, 4], at: [5, 0, 0]}, cut: {line: [[4, 0, -9], [4, 0, 9]]}, collide: false}
		constraints:
		  %s
		  posts: {type: pin, of: wire}
		  pegs: {type: pin, of: sheet}
		  knot: {type: weld, of: wire, to: sheet, enabled: %v}
		  seam: {type: weld, of: sheet, to: sheet, enabled: %v}
		  ring: {type: stitch, of: it, to: wire, stiffness: 1e-3, rest_scale: 0, slide: {method: traverse}}`
	for welds, lag := range map[[2]bool]float64{{true, true}: 0, {true, false}: 2, {false, true}: math.Sqrt(26)} {
		r := load(t, scene, beads["cloth"], hand, welds[0], welds[1]).after(1)
		between(t, "the lag of a stitch", r.mean("ring", "stretch", "true"), lag-0.01, lag+0.01)
	}
}

func TestAStitchLeapsToTheClosestPlace(t *testing.T) {
	for method, lag := range map[string]float64{"traverse": 1, "closest": 0} {
		r := load(t, `
			soft:
			  it: {%s}
			  sheet: {type: cloth, shape: {plane: [4, 2], cells: [4, 2], at: [1, 0, 0]}, cut: {line: [[1, 0, -9], [1, 0, 9]]}, collide: false}
			constraints:
			  hand: {type: pin, of: it, keys: [{time: 0s}, {time: 1s, move: [2, 0, 0]}]}
			  pegs: {type: pin, of: sheet}
			  ring: {type: stitch, of: it, to: sheet, stiffness: 1e-3, slide: {method: %s}}`, beads["cloth"], method).after(1)
		between(t, "the lag by "+method, r.mean("ring", "stretch", "true"), lag-0.01, lag+0.01)
	}
}

func TestABeadSlidesRoundABallAndKeepsItsEnergy(t *testing.T) {
	forBeads(t, func(t *testing.T, bead string) {
		r := load(t, `
			substeps: 40
			soft: {it: {%s, velocity_damping: 0}}
			constraints: {ring: {type: attach, of: it, to: {sphere: 0.9, at: [1, 0, 0]}, slide: {}}}`, bead).after(0.55)
		near(t, "its speed", r.mean("it", "speed", "true"), math.Sqrt(-2*g*r.at("it", "true").Y), 0.01)
		near(t, "its distance", r.mean("it", "distance([1, 0, 0])", "true"), 1, 0.001)
	})
}

func TestAnAnchorMovesToTheNewShapeOfItsBody(t *testing.T) {
	for _, slide := range []string{"", "slide: {method: traverse},"} {
		r := load(t, `
			bodies:
			  balls:
			    shape: {sphere: 1}
			    motion: static
			    behaviour: {states: {round: {}, square: {enter: [join: cubes]}}, transitions: [{from: round, to: square, after: 0.2s}]}
			  cubes: {shape: {box: [1, 1, 1]}, motion: static, spawn: {count: 0}}
			soft: {it: {type: string, shape: {line: [[0, 1.5, 0], [0, 2, 0]]}, collide: false, velocity_damping: 5}}
			gravity: [0, 1, 0]
			constraints: {hook: {type: attach, of: it, to: balls, %s where: index == 0}}`, slide)
		near(t, "its height over the ball", r.after(0.1).at("it", "index == 0").Y, 1.5, 0.001)
		near(t, "its height over the cube", r.after(8).at("it", "index == 0").Y, 1, 0.001)
	}
}
