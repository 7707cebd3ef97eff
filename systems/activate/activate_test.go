package activate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

func fragments(w scenetest.World) []worlds.Entity {
	return slices.DeleteFunc(slices.Clone(w.Frame().Entities), func(e worlds.Entity) bool { return e.Model == nil })
}

// ofFragments returns an expression's value for each fragment. They follow the chunks.
func ofFragments(w scenetest.World, expression string) []float64 {
	all := w.Numbers(expression)
	return all[len(all)-len(fragments(w)):]
}

func sum(values []float64) (total float64) {
	for _, x := range values {
		total += x
	}
	return total
}

const parting = `
	gravity: [0, 0, 0]
	bodies:
	  slab:
	    shape: {box: [6, 0.5, 4], at: [100, 3, 0], rotate: [0, 10, 0]}
	    fracture: {chunks: [[98, 3, 0], [102, 3, -1], [102, 3, 1]], fragments: 300}
	    vars: {patience: 0.1..0.5}
	    activation: {partner_radius: 0.7, threshold: patience, velocity_scale: 3, spin_scale: 2, preview: %v}
	    chunk_keys:
	      - {where: x < 100, keys: [{time: 0s}, {time: 1s, move: [-0.4, 0, 0], turn: [0, 12, 0]}, {time: 2s}]}
	`

func TestActivationFollowsItsDefinition(t *testing.T) {
	// A preview carries every fragment for ever, so it gives the carried positions.
	preview, real := scenetest.Load(t, fmt.Sprintf(parting, true)), scenetest.Load(t, fmt.Sprintf(parting, false))
	start, chunks, partners, thresholds := fragments(preview), ofFragments(preview, "chunk"), ofFragments(preview, "partner"), ofFragments(preview, "patience")
	partnerOf := make([]int, len(start))
	for i, a := range start {
		least := 0.7
		partnerOf[i] = -1
		for j, b := range start {
			if apart := a.Position.Sub(b.Position).Len(); chunks[i] != chunks[j] && apart <= least {
				partnerOf[i], least = j, apart
			}
		}
		if j := partnerOf[i]; j < 0 && partners[i] != -1 || j >= 0 && partners[i] != float64(start[j].ID) {
			t.Fatalf("fragment %d has the partner %g, not number %d", i, partners[i], j)
		}
	}
	due, launched := make([]float64, len(start)), 0
	for tick := 1; tick <= 60; tick++ {
		preview.Run(1)
		real.Run(1)
		carried, now, before := fragments(preview), fragments(real), slices.Clone(due)
		for i, j := range partnerOf {
			if j < 0 || carried[i].Position.Sub(carried[j].Position).Len() <= start[i].Position.Sub(start[j].Position).Len()+thresholds[i] {
				continue
			}
			if due[i], due[j] = 1, 1; before[i] == 0 {
				launched++
				if wanted := carried[i].Velocity.Add(carried[j].Velocity).Scale(1.5); now[i].Velocity.Sub(wanted).Len() > 1e-3 {
					t.Fatalf("fragment %d starts at %v, not %v", i, now[i].Velocity, wanted)
				}
				if spin := ofFragments(real, "spin.y")[i]; math.Abs(spin-2*ofFragments(preview, "spin.y")[i]) > 1e-9 {
					t.Fatalf("fragment %d starts with a spin of %g", i, spin)
				}
			}
		}
		if !slices.Equal(ofFragments(real, "active"), due) || !slices.Equal(ofFragments(preview, "active"), due) {
			t.Fatalf("in tick %d, %g are active and %g marked, not %g", tick, sum(ofFragments(real, "active")), sum(ofFragments(preview, "active")), sum(due))
		}
		for i := range now {
			if due[i] == 0 && now[i].Position.Sub(carried[i].Position).Len() > 1e-9 || carried[i].Marked != (due[i] == 1) {
				t.Fatalf("in tick %d, carried fragment %d has left its chunk, or is marked wrongly", tick, i)
			}
		}
	}
	if launched < 15 || sum(due) > 150 || fragments(preview)[0].Position.Sub(start[0].Position).Len() > 1e-9 {
		t.Errorf("%d were launched and %g are active, or the preview has not come back to its start", launched, sum(due))
	}
}

// momenta returns the mass, moment of mass, momentum and angular momentum of all that is simulated.
func momenta(w scenetest.World) (total float64, moment, linear, angular geom.Vec3) {
	masses, isActive := ofFragments(w, "mass"), ofFragments(w, "active")
	store, handles := w.Entities()
	for i, e := range fragments(w) {
		own, spin := mass.OfMesh(e.Model.Mesh), *handles.Spin.Get(store, e.Handle)
		angular = angular.Add(e.Position.Cross(e.Velocity).Scale(masses[i]))
		angular = angular.Add(e.Orientation.Rotate(own.Inertia.Apply(e.Orientation.Inverse().Rotate(spin))).Scale(masses[i] / own.Volume))
		masses[i] *= isActive[i]
	}
	chunks := w.Numbers("mass")
	for i, e := range w.Frame().Entities {
		m := chunks[i]
		if e.Model != nil {
			m = masses[e.Index]
		}
		total, moment, linear = total+m, moment.Add(e.Position.Scale(m)), linear.Add(e.Velocity.Scale(m))
	}
	return total, moment, linear, angular
}

func TestBreakingConservesMassAndMomentum(t *testing.T) {
	for _, shape := range []string{"box: [3, 1, 2]", "torus: [1.5, 0.5], cells: [24, 12]"} {
		scene := "gravity: [0, 0, 0]\nbodies:\n  thing: {shape: {" + shape + ", at: [1, 2, 3], rotate: [20, 30, 0]}, density: 500, velocity: [1, 0, 2], spin: [0, 40, 10]%s}"
		whole := scenetest.Load(t, fmt.Sprintf(scene, ""))
		mass0, moment0, linear0, angular0 := momenta(whole)
		for _, more := range []string{"", `, activation: {}, behaviour: {states: {a: {}, b: {enter: [activate]}}, transitions: [{from: a, to: b, when: "chance(10)"}]}`} {
			w := scenetest.Load(t, fmt.Sprintf(scene, ", fracture: {chunks: 4, fragments: 60}"+more))
			for tick := range 6 {
				total, moment, linear, angular := momenta(w)
				wanted, slack := moment0.Add(linear0.Scale(float64(tick)/30)), 1e-6*mass0
				if tick > 0 {
					slack = 2e-3 * mass0 // the solver's own
				}
				if math.Abs(total-mass0) > 1e-6*mass0 || moment.Sub(wanted).Len() > slack || linear.Sub(linear0).Len() > slack || angular.Sub(angular0).Len() > 10*slack {
					t.Fatalf("%s%s, tick %d: %g %v %v %v, not %g %v %v %v", shape, more, tick, total, moment, linear, angular, mass0, wanted, linear0, angular0)
				}
				w.Run(1)
			}
			if freed := sum(ofFragments(w, "active")); freed < 40 {
				t.Errorf("only %g are active", freed)
			}
		}
	}
}

func TestABlowFreesTheFragmentsThatTakeIt(t *testing.T) {
	for speed, breaks := range map[float64]bool{1: false, 20: true} {
		w := scenetest.Load(t, fmt.Sprintf(`
			gravity: [0, 0, 0]
			bodies:
			  ball: {shape: {sphere: 0.2, at: [1, 0.5, -0.6]}, velocity: [0, 0, %g]}
			  wall: {shape: {box: [4, 3, 0.3]}, motion: static, fracture: {fragments: 100}, activation: {impulse: 100}}
			`, speed))
		w.Run(20)
		isActive, freed := w.Numbers("active"), 0
		for i, e := range w.Frame().Entities[2:] {
			if isActive[i+2] == 1 {
				if freed++; e.Model.Centre.Sub(geom.Vec3{X: 1, Y: 0.5}).Len() > 1 {
					t.Errorf("a fragment from %v broke, far from the blow", e.Model.Centre)
				}
			}
		}
		if freed > 0 != breaks {
			t.Errorf("at %g m/s, %d broke", speed, freed)
		}
	}
}

func TestADespawnedFragmentLeavesAHole(t *testing.T) {
	w := scenetest.Load(t, `
		bodies:
		  ball: {shape: {sphere: 0.1, at: [1.5, 1, 0]}}
		  floor:
		    shape: {box: [4, 0.2, 2]}
		    motion: static
		    fracture: {fragments: 80}
		    activation: {}
		    behaviour:
		      states: {here: {}, gone: {enter: [despawn]}}
		      transitions: [{from: here, to: gone, after: 2s, when: x > 0.5}]
		`)
	if resting := w.Run(55)[0].Position.Y; math.Abs(resting-0.2) > 0.01 {
		t.Fatalf("the ball rests at %g", resting)
	}
	volumes := func() (chunk, pieces float64) { all := w.Numbers("volume"); return all[1], sum(all[2:]) }
	if w.Run(30); w.Frame().Entities[0].Position.Y > -1 {
		t.Errorf("the ball is still at %v", w.Frame().Entities[0].Position)
	}
	if chunk, pieces := volumes(); math.Abs(chunk-pieces) > 1e-9 || chunk > 1.2 {
		t.Errorf("the chunk's volume is %g, and its fragments' %g", chunk, pieces)
	}
}

func TestWeightAndReadyCutChunks(t *testing.T) {
	var file strings.Builder
	for _, x := range []float64{-2, 0} {
		for corner := range 8 {
			fmt.Fprintf(&file, "v %g %d %d\n", x+float64(corner&1*2), corner>>1&1, corner>>2)
		}
		file.WriteString("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n")
	}
	for _, fracture := range []string{"chunks: [[9, 0, 0], [11, 0, 0]], weight: 1 / (0.02 + crack)", `chunks: two.obj, weight: "1 / (0.02 + abs(x - 10))"`} {
		w := scenetest.Load(t, "bodies: {bar: {shape: {box: [4, 1, 1], at: [10, 0, 0]}, activation: {}, fracture: {fragments: 400, "+fracture+"}}}", "two.obj", file.String())
		near := 0
		for _, e := range fragments(w) {
			if math.Abs(e.Position.X-10) < 0.5 {
				near++
			}
		}
		if volumes := w.Numbers("volume"); near < 220 || math.Abs(volumes[0]-2) > 1e-9 || math.Abs(sum(volumes[2:])-4) > 1e-6 {
			t.Errorf("%s: %d of 400 are in the middle quarter; the first chunk's volume is %g, and all is %g", fracture, near, volumes[0], sum(volumes[2:]))
		}
	}
}

func TestRefusals(t *testing.T) {
	const box = "shape: {box: [1, 1, 1]}"
	for body, wanted := range map[string]string{
		"shape: {plane: [1, 1]}":                                             "cannot be a solid body",
		"shape: {hull: [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}":                   "hull",
		box + ", activation: {}":                                             `for a body that has "fracture"`,
		box + ", fracture: {chunks: 0}":                                      "chunks must be a whole number",
		box + ", fracture: {fragments: 2000000}":                             "at most 1000000",
		box + ", fracture: {fragments: 9, weight: -1}":                       "weight is nowhere above 0",
		box + ", fracture: {}, spawn: {points: [[1e9, 0, 0]]}":               "past the limit",
		box + ", fracture: {chunks: 2}, spawn: {formation: [100, 100]}":      "at most 5000",
		box + ", fracture: {}, activation: {threshold: -1}":                  "threshold must be from 0",
		box + ", motion: statik":                                             `did you mean "static"`,
		box + ", motion: keyed":                                              `needs "keys"`,
		box + ", keys: [{time: 1s}, {time: 1s}]":                             "later than the last",
		box + ", fracture: {}, activation: {}, keys: [{time: 1s, scale: 2}]": "cannot scale",
		box + ", motion: static, velocity: [1, 0, 0]":                        "velocity is for a body that is simulated",
		box + ", behaviour: {states: {a: {enter: [activate]}}}":              "activate is for the fragments",
	} {
		if said := scenetest.Refusal(t, "bodies: {it: {"+body+"}}"); !strings.Contains(said, wanted) || !strings.HasPrefix(said, "scene.yaml:1:") {
			t.Errorf("%s\nsaid %s", body, said)
		}
	}
}
