package constrain_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
)

// A bar of 0.04 m² that its pins take to some length in half a second.
const bar = `
	gravity: [0, 0, 0]
	substeps: 15
	soft:
	  bar: {type: solid, shape: {box: [0.6, 0.2, 0.2]}, cell_size: 0.1, density: 100, velocity_damping: 20, collide: false, stretch: {stiffness: 1e4, %s}}
	constraints:
	  vice: {type: pin, of: bar, where: x < -0.29}
	  grip: {type: pin, of: bar, where: x > 0.29, keys: [{time: 0s}, {time: 0.5s, move: [%v, 0, 0]}]}
	`

func TestASolidStiffensUnlessItIsLinear(t *testing.T) {
	for linear, stress := range map[string]float64{"true": 1e4 * 0.5, "false": 1e4 * 0.5 * (1 + 0.25)} {
		r := load(t, bar, "preserve_volume: false, linear: "+linear, 0.3).after(1.5)
		near(t, "the stress", r.mean("bar.stretch", "stress", "true"), stress, 0.02)
		near(t, "the stress at its particles", r.mean("bar", "stress", "true"), stress, 0.02)
		near(t, "the strain", r.mean("bar.stretch", "stretch", "true"), 0.5, 0.02)
		near(t, "the pull", r.sum("grip", "stress"), 0.04*stress, 0.02)
	}
}

func TestAStretchedSolidKeepsItsVolumeIfAsked(t *testing.T) {
	for preserve, volume := range map[string]float64{"true": 0.024, "false": 0.036} {
		near(t, "the volume", mass.OfMesh(load(t, bar, "preserve_volume: "+preserve, 0.3).after(1.5).drape()).Volume, volume, 0.03)
	}
}

func TestAnInvertedOrFlattenedSolidRecovers(t *testing.T) {
	for _, scale := range []string{"[1, -0.5, 1]", "[1, 0, 1]", "[0, 0, 0]"} {
		for _, law := range []string{"stiffness: 1e4", "stiffness: 1e4, preserve_volume: false", ""} {
			r := load(t, `
				gravity: [0, 0, 0]
				soft:
				  block: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 0.34, density: 100, velocity_damping: 10, collide: false, stretch: {%s}, start: {scale: %s}}`,
				law, scale).after(3)
			near(t, "the volume from "+scale+" with "+law, mass.OfMesh(r.drape()).Volume, 1, 0.01)
			between(t, "the strain", r.most("block.stretch", "stretch"), 0, 0.02)
		}
	}
}

func TestASpinningSolidKeepsItsSpinAndCarriesItsDisplay(t *testing.T) {
	r := load(t, `
		gravity: [0, 0, 0]
		soft:
		  top:
		    type: solid
		    shape: {box: [1, 1, 1]}
		    display: {sphere: 0.4, cells: 8, at: [0.1, 0, 0]}
		    cell_size: 0.34
		    velocity: cross([0, 1.5707963, 0], position)
		    velocity_damping: 0
		    collide: false
		    stretch: {stiffness: 1e6}`).after(1)
	near(t, "where its X axis points", r.mean("top", "rotate(orientation, [1, 0, 0]).z", "true"), -1, 1e-3)
	near(t, "its speed", r.most("top", "speed"), math.Pi/2*math.Sqrt(0.5), 0.01)
	between(t, "how far its display is off", r.drape().Bounds().Centre().Sub(geom.Vec3{Z: -0.1}).Len(), 0, 0.003)
}

func TestAForceFollowsAParticlesOrientation(t *testing.T) {
	r := load(t, `
		gravity: [0, 0, 0]
		soft:
		  sled: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 0.5, velocity_damping: 10, collide: false, force: 'rotate(orientation, [20, 0, 0])'}
		constraints:
		  hand: {type: pin, of: sled, keys: [{time: 0s}, {time: 0.2s, turn: [0, 0, 90]}]}
		timeline: [{time: 0.3s, configure: {constraints.hand.enabled: false}}]`).after(1.5)
	near(t, "its speed upward", r.mean("sled", "vy", "true"), 2, 0.01)
}

func TestPlasticFlowHasItsThresholdRateAndHardening(t *testing.T) {
	const held = `
		soft:
		  bar: {type: solid, shape: {box: [1, 1, 1]}, cell_size: 0.5, start: {scale: [1.5, 1, 1]}, stretch: {stiffness: 1e4, preserve_volume: false, linear: true, plastic: {%s}}}
		constraints:
		  pins: {type: pin, of: bar}`
	r := load(t, held, "threshold: 0.1").after(1.5)
	near(t, "the strain that is left", r.mean("bar.stretch", "stretch", "true"), 0.1, 0.02)
	near(t, "the flow", r.mean("bar.stretch", "plastic_flow", "true"), math.Log(1.5/1.1), 0.05)
	between(t, "the flow below the threshold", load(t, held, "threshold: 0.7").after(1).most("bar.stretch", "plastic_flow"), 0, 0)

	hard := load(t, held, "threshold: 0.1, hardening: 4").after(1.5)
	near(t, "the hardening", hard.most("bar.stretch", "stress")/r.most("bar.stretch", "stress"), math.Pow(4, math.Log(1.5/1.1)), 0.03)

	// Held at one length, the rest length closes on it at the rate.
	for _, kind := range []string{"string, shape: {line: [[0, 0, 0], [1, 0, 0]]}", "cloth, shape: {plane: [1, 1]}"} {
		r = load(t, `
			soft:
			  it: {type: %s, start: {scale: [1.5, 1, 1.5]}, stretch: {stiffness: 1, plastic: {threshold: 0, rate: 2}}}
			constraints:
			  pins: {type: pin, of: it}`, kind).after(0.5)
		near(t, "the strain after half a second", r.most("it.stretch", "stretch"), 1.5/(1.5-0.5/math.E)-1, 1e-4)
	}
}

func TestTheRestShapeBlendsAndScales(t *testing.T) {
	const long = "{box: [2, 0.5, 0.5]}"
	for _, c := range []struct {
		keys   string
		length float64
	}{
		{"type: solid, cell_size: 0.25, shape: {box: [1, 0.5, 0.5]}, rest: {shape: " + long + ", blend: 'min(time, 0.5)'}", 1.5},
		{"type: cloth, shape: {box: [1, 0.5, 0.5]}, stretch: {stiffness: 100}, rest: {shape: " + long + "}", 2},
		{"type: cloth, shape: {plane: [1, 1], cells: 3}, stretch: {model: triangles}, rest: {position: rest_position * 1.25}", 1.25},
		{"type: hair, shape: {line: [[-0.5, 0, 0], [0.5, 0, 0]], segments: 4}, rest: {position: rest_position * 3}", 3},
		{"type: solid, cell_size: 0.25, shape: {box: [1, 0.5, 0.5]}, stretch: {rest_scale: 0.8}", 0.8},
	} {
		r := load(t, "gravity: [0, 0, 0]\nsoft: {it: {velocity_damping: 20, collide: false, %s}}", c.keys).after(2)
		near(t, "the length with "+c.keys, r.at("it", "rest_position.x > 0.499").Sub(r.at("it", "rest_position.x < -0.499")).Len(), c.length, 0.005)
	}
}

// A stiff skin that is squeezed buckles, with a wavelength that goes as the cube root of its bend stiffness.
func TestAMembranesBendSetsItsWrinkles(t *testing.T) {
	crests := func(bend float64) (count int) {
		r := load(t, `
			gravity: [0, 0, 0]
			substeps: 20
			soft:
			  slab:
			    type: solid
			    shape: {box: [2, 0.25, 0.05]}
			    cell_size: 0.05
			    velocity_damping: 10
			    collide: false
			    force: '[0, time < 0.1 ? noise(x * 40) : 0, 0]'
			    stretch: {stiffness: 1e4, preserve_volume: false}
			    membrane:
			      stretch: {stiffness: 'y > 0.124 ? 3e4 : 0', rest_scale: 1.04}
			      bend: {stiffness: 'y > 0.124 ? %v : 0'}
			constraints:
			  bed: {type: pin, of: slab, where: y < -0.124 or abs(x) > 0.999}`, bend).after(2)
		const ridge = "rest_position.y > 0.124 and rest_position.z > 0"
		heights, level := r.each("slab", "y", ridge), r.mean("slab", "y", ridge)
		for i := 2; i < len(heights); i++ {
			if heights[i-2] < heights[i-1] && heights[i-1] >= heights[i] && heights[i-1] > level {
				count++
			}
		}
		return count
	}
	fine, coarse := crests(0.08), crests(2.16)
	between(t, "the ratio of their wavelengths", float64(fine)/float64(coarse), 2.3, 4)
}

func TestAnUnevenSolidThatIsTooStiffComesToRest(t *testing.T) {
	r := load(t, `
		substeps: 4
		soft: {ring: {type: solid, shape: {torus: [0.6, 0.3], cells: 12, rotate: [90, 0, 0]}, cell_size: 0.2, velocity_damping: 8, collide: false}}
		constraints: {nail: {type: pin, of: ring, where: y > 0.7}}`).after(3)
	between(t, "its speed", r.most("ring", "speed"), 0, 0.002)
}

func TestASolidThatBreaksIsTwoClosedPieces(t *testing.T) {
	r := load(t, bar, "preserve_volume: false, break: {stress: 'abs(x - 0.05) < 0.05 ? 1000 : 1e9'}", 0.3).after(1.5)
	near(t, "the volume that is left", mass.OfMesh(r.drape()).Volume, 0.02, 0.01)
	between(t, "the pull", r.sum("grip", "stress"), 0, 0.1)
}
