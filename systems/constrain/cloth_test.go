package constrain_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/worlds"
)

func TestMassAndThicknessFollowTheFormAndThePaint(t *testing.T) {
	for _, cells := range []int{4, 16} {
		r := load(t, `
			soft:
			  sheet:
			    type: cloth
			    shape: {plane: [2, 1], cells: [%[1]d, %[2]d], paint: {heavy: 2 + x}}
			    density: heavy
			    thickness: heavy / 100
			    start: {scale: [-1, 1, 1]}
			  even: {type: cloth, shape: {plane: [2, 1], cells: %[2]d}, density: 3, mass: uniform}
			  cord: {type: string, shape: {line: [[0, 0, 0], [3, 4, 0]], segments: %[2]d}}
			  ball: {type: solid, shape: {sphere: 1}, cell_size: %[3]v, density: 2}`, 2*cells, cells, 0.6/math.Sqrt(float64(cells)))
		near(t, "the painted mass", r.sum("sheet", "mass"), 4, 1e-9)
		near(t, "its moment", r.sum("sheet", "mass * x"), -2.0/3, 0.04)
		near(t, "the painted thickness", r.mean("sheet", "radius", "x > 0.999"), 0.01, 1e-9)
		near(t, "a uniform mass", r.most("even", "mass"), 6/float64((cells+1)*(cells+1)), 1e-9)
		near(t, "the cord's mass", r.sum("cord", "mass"), 0.25, 1e-9)
		near(t, "its thickness", r.most("cord", "radius"), 5.0/4/float64(cells), 1e-9)
		near(t, "its length by along", r.most("cord", "along([0, 0, 0])"), 5, 1e-9)
		near(t, "its edge_length", r.most("cord.stretch", "edge_length"), 5/float64(cells), 1e-9)
		near(t, "the ball's mass", r.sum("ball", "mass"), 8*math.Pi/3, 0.05)
	}
}

// A square sheet of 1 kg hangs by its top, or stands on its foot if gravity is upward.
const hanging = `
	substeps: %d
	soft:
	  sheet: {type: cloth, shape: {plane: [1, 1], cells: %d, rotate: [90, 0, %d]}, density: 1, velocity_damping: 20, collide: false, stretch: {%s}}
	constraints:
	  rail: {type: pin, of: sheet, where: y > 0.499}
	`

func extension(r rig) float64 {
	return r.mean("sheet", "rest_position.y - y", "rest_position.y < -0.499")
}

func TestClothStretchesByItsStiffnessWhateverTheResolution(t *testing.T) {
	for _, model := range []string{"edges", "triangles"} {
		for _, cells := range []int{4, 12} {
			r := load(t, hanging, 3*cells, cells, 0, "stiffness: 500, model: "+model).after(1)
			near(t, model+"' extension", extension(r), g/1000, 0.04)
			near(t, "the load on the rail", r.sum("rail", "stress"), g, 0.01)
			// Half way down it bears half its weight. Only the edges that run down take that.
			near(t, model+"' stress", r.mean("sheet.stretch", "stress", "abs(rest_position.y) < 0.2 and stress > 1"), g/2, 0.05)
		}
	}
}

func TestWarpAndWeftAreEachTheirOwn(t *testing.T) {
	near(t, "the extension along the weft", extension(load(t, hanging, 30, 6, 0, "stiffness: [1000, 250]").after(1.5)), g/500, 0.05)
	near(t, "the extension along the warp", extension(load(t, hanging, 30, 6, 90, "stiffness: [1000, 250]").after(1.5)), g/2000, 0.05)
}

func TestCompressionHasAStiffnessOfItsOwn(t *testing.T) {
	for _, model := range []string{"edges", "triangles"} {
		law := "stiffness: 500, compression_stiffness: 250, model: " + model
		near(t, "the extension", extension(load(t, hanging, 20, 4, 0, law).after(1.5)), g/1000, 0.05)
		near(t, "the shortening", extension(load(t, hanging+"gravity: [0, 9.81, 0]", 20, 4, 0, law).after(1.5)), -g/500, 0.05)
	}
}

func TestTethersKeepRigidClothToItsLengthAndThePinsStillBearIt(t *testing.T) {
	rigid, stiff := load(t, hanging, 5, 40, 0, "").after(1), load(t, hanging, 5, 40, 0, "stiffness: 1e9").after(1)
	between(t, "the extension with tethers", extension(rigid), -1e-4, 1e-4)
	between(t, "the extension without", extension(stiff), 0.03, 1)
	near(t, "the load on the rail", rigid.sum("rail", "stress"), g, 0.03)
}

func TestClothBendsAsAPlate(t *testing.T) {
	for _, cells := range []int{8, 16} {
		// It is held along its middle, so each half is a cantilever.
		r := load(t, `
			substeps: %d
			soft:
			  sheet: {type: cloth, shape: {plane: [0.4, 0.2], cells: [%d, %d]}, velocity_damping: 30, collide: false, stretch: {stiffness: 100}, bend: {stiffness: 0.04}}
			constraints:
			  bar: {type: pin, of: sheet, where: abs(x) < 0.001}`, cells*cells/2, cells, cells/2).after(0.7)
		near(t, "the drop of its ends", -r.mean("sheet", "y", "abs(x) > 0.19"), 0.2*g*math.Pow(0.2, 4)/(8*0.04), 0.05)
	}
}

func TestEachLimitBreaksJustWhatIsPastIt(t *testing.T) {
	// Its two segments bear 3/4 and 1/4 of 9.81 N, and stretch by 7.4% and 2.5%.
	for limit, left := range map[string]int{
		"stress: 8": 2, "stress: 7": 1, "ratio: 0.08": 2, "ratio: 0.07": 1, "distance: 0.04": 2, "distance: 0.035": 1,
	} {
		for _, substeps := range []int{4, 16} {
			r := load(t, `
				substeps: %d
				soft:
				  cord: {type: string, shape: {line: [[0, 0, 0], [0, -1, 0]], segments: 2}, density: 1, velocity_damping: 40, stretch: {stiffness: 100, break: {%s}}}
				constraints:
				  hook: {type: pin, of: cord, where: index == 0}`, substeps, limit).after(1.5)
			if got := r.each("cord.stretch", "index", "true"); len(got) != left || got[len(got)-1] != 1 {
				t.Errorf("with %s at %d substeps, the segments left are %v", limit, substeps, got)
			}
		}
	}
}

// A book of two quads, whose pins fold it through 90° in a second. Its one hinge has 0.5 N·m a radian.
const book = `
	gravity: [0, 0, 0]
	soft:
	  sheet: {type: cloth, shape: {plane: [2, 1], cells: [2, 1]}, collide: false, velocity_damping: 4, bend: {stiffness: 0.4, %s}}
	constraints:
	  back: {type: pin, of: sheet, where: x < 0.1}
	  page: {type: pin, of: sheet, where: x > 0.1, keys: [{time: 0s}, {time: 0.5s, move: [-0.29289, 0.70711, 0]}, {time: 1s, move: [-1, 1, 0]}]}
	`

func TestAHingeHasItsMomentAndBreaksAtItsAngle(t *testing.T) {
	r := load(t, book, "break: {angle: 100}").after(3)
	near(t, "the angle", r.most("sheet.bend", "abs(stretch)"), 90, 0.001)
	near(t, "the moment", r.most("sheet.bend", "stress"), 0.5*math.Pi/2, 0.01)
	r = load(t, book, "dropoff: {distance: 120}").after(1.5)
	near(t, "the moment that falls off", r.most("sheet.bend", "stress"), 0.5*math.Pi/2/4, 0.01)
	r = load(t, book, "dropoff: {distance: 120, increasing: true}").after(1.5)
	near(t, "the moment that rises", r.most("sheet.bend", "stress"), 0.5*math.Pi/2*3/4, 0.01)

	r = load(t, book, "break: {angle: 60}")
	if before, after := r.after(0.6).count("sheet.bend"), r.after(0.2).count("sheet.bend"); before != 3 || after != 2 {
		t.Errorf("there are %d hinges at 54°, and %d at 72°", before, after)
	}
}

func TestACreaseStays(t *testing.T) {
	const release = "timeline: [{time: 2s, configure: {constraints.page.enabled: false}}]"
	r := load(t, book+release, "plastic: {threshold: 30}").after(8)
	near(t, "the height of the page", r.most("sheet", "y"), math.Sin(math.Pi/3), 0.01)
	near(t, "the flow", r.most("sheet.bend", "plastic_flow"), math.Pi/3, 0.01)
}

func TestBrokenEdgesLeaveAHoleWithNoHingesAcrossIt(t *testing.T) {
	for _, model := range []string{"edges", "triangles"} {
		r := load(t, hanging, 10, 4, 0, "stiffness: 500, break: {stress: 'abs(y - 0.125) < 0.1 ? 0.001 : 1e9'}, model: "+model)
		broke := 0
		for range 90 {
			r.Run(1)
			for e := range r.Events() {
				if e.Kind == worlds.Broke && e.Group == "sheet.stretch" {
					broke++
				}
			}
		}
		between(t, "the fall", extension(r), 0.5, 1)
		faces, hinges := len(r.Frame().Softs[0].Topology.Faces), r.count("sheet.bend")
		if want := map[string]int{"edges": 9, "triangles": 8}[model]; broke != want || faces != 24 || hinges != 25 {
			t.Errorf("with %s, %d broke, and left %d faces and %d hinges", model, broke, faces, hinges)
		}
	}
}

func TestADespawnedParticleTakesWhatHeldIt(t *testing.T) {
	r := load(t, `
		soft:
		  sheet:
		    type: cloth
		    shape: {plane: [1, 1], cells: 2}
		    behaviour: {states: {here: , gone: {enter: [despawn]}}, transitions: [{from: here, to: gone, when: index == 4}]}
		constraints:
		  pins: {type: pin, of: sheet}`).after(0.1)
	got := [...]int{r.count("sheet.stretch"), r.count("sheet.bend"), r.count("pins"), len(r.Frame().Softs[0].Topology.Faces)}
	if got != [...]int{10, 0, 8, 2} {
		t.Errorf("its edges, hinges, pins and faces are %v", got)
	}
}

const cut = `
	substeps: %d
	soft:
	  sheet:
	    type: cloth
	    shape: {plane: [1, 1], cells: %d, rotate: [90, 0, 0]}
	    cut: {line: [[-1, 0, 0], [1, 0, 0]]}
	    density: 2
	    velocity_damping: 30
	    stretch: {stiffness: 500}
	constraints:
	  rail: {type: pin, of: sheet, where: y > 0.499}
	  seam: {type: weld, of: sheet, to: sheet, break: {stress: %v}}`

func TestACutHoldsUntilItsWeldIsOverloaded(t *testing.T) {
	for _, cells := range []int{4, 10} {
		r := load(t, cut, 2*cells, cells, 13).after(1.5)
		if welds := r.count("seam"); welds != cells+1 {
			t.Fatalf("%d cells have %d welds", cells, welds)
		}
		near(t, "the seam's stress", r.mean("seam", "stress", "true"), g, 0.02)
		near(t, "the extension", extension(r), 2*g/1000, 0.05)
		r = load(t, cut, 2*cells, cells, 8).after(1.5)
		between(t, "the fall", extension(r), 0.3, 1)
		between(t, "the load across the cut", r.most("sheet.bend", "stress"), 0, 1e-6)
	}
}

func TestClothBendsAcrossACutOnlyWhileItIsWelded(t *testing.T) {
	const scene = `
		substeps: 40
		soft:
		  sheet: {type: cloth, shape: {plane: [0.4, 0.1], cells: [8, 2]}, %s velocity_damping: 30, stretch: {stiffness: 100}, bend: {stiffness: 0.04}}
		constraints:
		  bar: {type: pin, of: sheet, where: x < 0.001}
		%s`
	const knife = "cut: {line: [[0.1, 0, -1], [0.1, 0, 1]]},"
	whole := load(t, scene, "", "").after(0.5).most("sheet", "-y")
	near(t, "the drop when welded", load(t, scene, knife, "  seam: {type: weld, of: sheet, to: sheet}").after(0.5).most("sheet", "-y"), whole, 0.1)
	near(t, "the fall when not", load(t, scene, knife, "").after(0.5).most("sheet", "-y"), g/30*(0.5-1.0/30), 0.02)
}

func TestWindAndDampingGiveATerminalVelocity(t *testing.T) {
	r := load(t, `
		soft:
		  rag:
		    type: cloth
		    shape: {plane: [1, 1], cells: 2}
		    velocity_damping: 1
		    velocity: [0, 0, 5]
		    wind: {velocity: '[time < 100 ? 6 : 0, 0, 0]', drag: 3}
		    force: [0, 1.81, 0]
		timeline: [{time: 0.5s, configure: {soft.rag.wind.drag: 0, soft.rag.velocity_damping: 0}}]`).after(0.5)
	left := math.Exp(-4 * 0.5)
	for range 2 {
		near(t, "vx", r.mean("rag", "vx", "true"), 6*3.0/4*(1-left), 1e-4)
		near(t, "vz", r.mean("rag", "vz", "true"), 5*left, 1e-4)
		near(t, "vy", r.mean("rag", "vy", "true"), -2*(1-left)-8*(r.Frame().Time-0.5), 0.004)
		r.after(0.5)
	}
}
