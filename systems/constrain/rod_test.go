package constrain_test

import (
	"fmt"
	"math"
	"testing"
)

func TestAStringHangsAsACatenaryHoweverFine(t *testing.T) {
	for _, segments := range []int{10, 100} {
		r := load(t, `
			substeps: 4
			soft:
			  chain: {type: string, shape: {line: [[-0.5, 0, 0], [0, -0.33166, 0], [0.5, 0, 0]], segments: %d}, velocity_damping: 6, collide: false}
			constraints:
			  ends: {type: pin, of: chain, where: abs(x) > 0.499}`, segments).after(3)
		const a = 0.46954 // for which 2a·sinh(1/2a) is its length, 1.2
		near(t, "the sag", r.most("chain", "-y"), a*(math.Cosh(0.5/a)-1), 0.005)
		near(t, "the pull on a pin", r.most("ends", "stress"), 0.05*g*a*math.Cosh(0.5/a), 0.01)
		between(t, "the stretch", r.most("chain.stretch", "abs(stretch)"), 0, 1e-4)
	}
}

func TestHairAndStringBendAsBeams(t *testing.T) {
	for _, kind := range []string{"hair", "string"} {
		for _, segments := range []int{8, 40} {
			r := load(t, `
				substeps: 2
				soft:
				  rod: {type: %s, shape: {line: [[0, 0, 0], [1, 0, 0]], segments: %d}, density: 0.1, velocity_damping: 20, bend: {stiffness: 8}}
				constraints:
				  root: {type: pin, of: rod, where: index == 0, orientation: true}`, kind, segments).after(1.5)
			near(t, "the drop of the tip", r.most("rod", "-y"), 0.1*g/(8*8), 0.01)
			lever := 1 - 0.5/float64(segments)
			near(t, "the moment at the root", r.most("rod.bend", "stress"), 0.1*g*lever*lever/2, 0.01)
		}
	}
}

// A load at the tip of an arm twists the beam that the arm is on, by its moment times the beam's length over its stiffness.
func TestHairResistsTwistAndAStringDoesNot(t *testing.T) {
	const scene = `
		substeps: 2
		gravity: [0, 0, 0]
		soft:
		  crank:
		    type: %s
		    shape: {line: [[0, 0, 0], [1, 0, 0], [1, 0, 0.5]], segments: 20}
		    velocity_damping: 20
		    force: 'index == 40 ? [0, -0.01 / mass, 0] : [0, 0, 0]'
		    bend: {stiffness: 2}
		constraints:
		  root: {type: pin, of: crank, where: index == 0, orientation: true}`
	want := 0.01 / 2 * (1.0/3 + 0.125/3 + 0.25)
	near(t, "the drop of hair", load(t, scene, "hair").after(3).most("crank", "-y"), want, 0.01)
	between(t, "the drop of a string", load(t, scene, "string").after(3).most("crank", "-y"), 10*want, 1)
}

func TestBranchesAndLoopsAreOneBeam(t *testing.T) {
	files := []string{
		"fork.obj", "v 0 0 0\nv 1 0 0\nv 1 0 0\nv 1 0.5 0\nv 1 -0.5 0\nl 1 2\nl 4 3 5\n",
		"ring.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nl 1 2 3 4 1\n",
	}
	const scene = `
		substeps: 2
		soft:
		  it: {type: hair, shape: {file: %s, subdivide: 4}, density: 0.1, velocity_damping: 20, bend: {stiffness: 50}}
		constraints:
		  root: {type: pin, of: it, where: x < 0.001, orientation: true}`
	// Each beam bears its own weight, and at its tip that of the bar across it, or of half of it.
	for file, tip := range map[string]float64{"fork.obj": 1, "ring.obj": 0.5} {
		r := loadWith(t, files, scene, file).after(1.5)
		near(t, "the drop of "+file, -r.mean("it", "y", "distance(rest_position, [1, 0, 0]) < 1e-6"), 0.1*g/50*(1.0/8+tip/3), 0.02)
	}
}

func TestALightRopeStopsAndSwingsAHeavyCrate(t *testing.T) {
	for _, kind := range []string{"string", "hair"} {
		r := load(t, `
			soft:
			  rope: {type: %s, shape: {line: [[0, 0, 0], [0.6, -0.8, 0], [1.2, 0, 0]], segments: 15}, collide: false}
			bodies:
			  crate: {shape: {box: [0.4, 0.4, 0.4], at: [1.2, -0.2, 0]}, damping: 1.5, spin_damping: 3}
			constraints:
			  hook: {type: pin, of: rope, where: index == 0}
			  knot: {type: attach, of: rope, where: index == 30, to: crate}`, kind)
		for range 16 {
			between(t, "how far the crate is", r.after(0.5).at("crate", "true").Len(), 0, 2.21)
		}
		near(t, "its depth", -r.at("crate", "true").Y, 2.2, 0.002)
		near(t, "the load on the hook", r.most("hook", "stress"), (64+0.1)*g, 0.01)
		near(t, "the load on the knot", r.most("knot", "stress"), 64*g, 0.01)
	}
}

func TestACutRopeDropsWhatHungStill(t *testing.T) {
	r := load(t, `
		soft:
		  rope:
		    type: string
		    shape: {line: [[0, 0, 0], [0, -1, 0]], segments: 4}
		    collide: false
		    stretch: {behaviour: {states: {whole: , cut: {enter: [break]}}, transitions: [{from: whole, to: cut, when: index == 1 and time >= 2}]}}
		bodies:
		  crate: {shape: {box: [0.4, 0.4, 0.4], at: [0, -1.2, 0]}}
		constraints:
		  hook: {type: pin, of: rope, where: index == 0}
		  knot: {type: attach, of: rope, where: index == 4, to: crate}`).after(2.5)
	near(t, "the fall", -1.2-r.at("crate", "true").Y, g/8, 0.02)
	if lines := r.Frame().Softs[0].Topology.Lines; len(lines) != 3 {
		t.Errorf("the lines are %v", lines)
	}
}

func TestRestScaleStraightensHair(t *testing.T) {
	const scene = `
		gravity: [0, 0, 0]
		substeps: 4
		soft:
		  hook: {type: hair, shape: {line: [[0, 0, 0], [1, 0, 0]], segments: 24, displace: '[sin(x * 180) / 3.14159 - x, (1 - cos(x * 180)) / 3.14159, 0]'},
		         velocity_damping: 10, collide: false, bend: {stiffness: 0.01, rest_scale: %v}}`
	for _, scale := range []float64{1, 0.5, 1e-6} {
		r, half := load(t, scene, scale).after(3), scale*math.Pi/2
		near(t, "the chord", r.at("hook", "index == 0").Sub(r.at("hook", "index == 24")).Len(), math.Sin(half)/half, 0.01)
	}
}

func TestANetOfStringsHolds(t *testing.T) {
	r := loadWith(t, []string{"net.obj", net(30)}, `
		soft:
		  net: {type: string, shape: net.obj, velocity_damping: 5, collide: false, bend: {model: distance, stiffness: 1e-9}}
		constraints:
		  top: {type: pin, of: net, where: y > -0.001}`).after(1)
	near(t, "its length", r.most("net", "-y"), 2.9, 0.002)
	near(t, "the load on the pins", r.sum("top", "stress"), r.sum("net", "mass")*g, 0.02)
}

// net returns an OBJ file of a square net that hangs down, with knots 0.1 apart.
func net(side int) (text string) {
	for i := range side * side {
		text += fmt.Sprintf("v %g %g 0\n", float64(i%side)/10, -float64(i/side)/10)
		if i%side > 0 {
			text += fmt.Sprintf("l %d %d\n", i, i+1)
		}
		if i >= side {
			text += fmt.Sprintf("l %d %d\n", i+1-side, i+1)
		}
	}
	return text
}
