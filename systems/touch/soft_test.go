package touch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/worlds"
)

// They fall as one, so nothing foretells that the upper ones will meet the lowest.
func TestSheetsLandInLayers(t *testing.T) {
	scene := "terrain: {plane: [4, 4]}\nsoft:\n"
	for i := range 3 {
		scene += fmt.Sprintf("  sheet%d: {type: cloth, shape: {plane: [%[2]g, %[2]g], cells: [7, 7], rotate: [0, %d, 0], at: [0, %g, 0]}, thickness: 0.01}\n", i, 1-0.31*float64(i), 20*i, 2+0.1*float64(i))
	}
	r := load(t, scene).run(2)
	for i := range 3 {
		sheet := r.of(fmt.Sprint("sheet", i))
		near(t, "its underside", sheet.Min.Y, 0.01+0.02*float64(i), 0.001)
		near(t, "its speed", sheet.fastest, 0, 0.002)
	}
}

func TestClothSlidesOnCloth(t *testing.T) {
	for pull, want := range map[float64]float64{3.5: 0, 6: 1.038} {
		r := load(t, fmt.Sprintf(`
			gravity: [%g, -9.81, 0]
			soft:
			  `+rag+`
			  bed: {type: cloth, shape: {plane: [4, 2], cells: [13, 7], at: [1, 0, 0]}, thickness: 0.01, friction: 0.4}
			constraints:
			  frame: {type: pin, of: bed}`, pull, 0, 0.0201))
		near(t, "the slide", r.run(1).of("rag").middle.X, want, 0.03*want+0.002)
	}
}

func TestStringsCatchEachOtherBetweenParticles(t *testing.T) {
	r := load(t, `
		soft:
		  line: {type: string, shape: {line: [[0, 0, -1], [0, 0, 1]], segments: 3}, thickness: 0.005}
		  sock: {type: string, shape: {line: [[-0.5, 1, 0], [0.5, 1, 0]], segments: 3}, thickness: 0.005, velocity_damping: 2}
		constraints:
		  posts: {type: pin, of: line}`).run(3)
	near(t, "its top", r.of("sock").Max.Y, 0.01, 0.002)
}

func TestSolidsStackAndRest(t *testing.T) {
	r := load(t, `
		terrain: {plane: [4, 4]}
		soft:
		  lower: &block {type: solid, shape: {box: [0.6, 0.3, 0.6], at: [0, 0.16, 0]}, cell_size: 0.15, thickness: 0.01, velocity_damping: 2, stretch: {stiffness: 1e6}}
		  upper: {<<: *block, shape: {box: [0.3, 0.3, 0.3], at: [0.03, 1.2, 0], rotate: [0, 30, 0]}}`).run(4)
	near(t, "its underside", r.of("upper").Min.Y, 0.33, 0.01)
	near(t, "its speed", r.of("upper").fastest, 0, 0.005)
}

const heap = `
	substeps: 20
	terrain: {plane: [4, 4], friction: 1}
	soft:
	  sheet: {type: cloth, shape: {plane: [0.4, 1.6], cells: [8, 32], rotate: [80, 0, 0], at: [0, 0.85, 0]}, velocity_damping: 2}`

// crossings counts, by brute force, the edges that pass through a triangle.
func crossings(r rig) (count int) {
	var d worlds.Drape
	r.Frame().Drape(r.Frame().Softs[0], &d)
	at, volume := d.Mesh.Vertices, func(a, b, c, d geom.Vec3) float64 { return shape.AreaVector(a, b, c).Dot(d.Sub(a)) }
	for _, f := range d.Mesh.Faces {
		for _, g := range d.Mesh.Faces {
			for k := range g {
				a, b, c, p, q := at[f[0]], at[f[1]], at[f[2]], at[g[k]], at[g[(k+1)%3]]
				if x, y, z := volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a); volume(a, b, c, p)*volume(a, b, c, q) < -1e-18 && (min(x, y, z) > 0 || max(x, y, z) < 0) {
					count++
				}
			}
		}
	}
	return count
}

// A heap is chaotic, so this judges several. In about one of five, the two triangles at a crease hook each other.
func TestClothFoldsWithoutPassingThroughItself(t *testing.T) {
	const trials, oneHook = 7, 12
	var crossed, fastest, speed []float64
	for trial := range trials {
		r, most := load(t, strings.Replace(heap, "[80,", fmt.Sprint("[", 80-trial, ","), 1)), 0
		for range 3 {
			most = max(most, crossings(r.run(1)))
		}
		end := r.of("sheet")
		if most > oneHook || end.Max.Y < 0.035 {
			t.Errorf("heap %d has %d crossings, or has not folded: %+v", trial, most, end)
		}
		crossed, fastest, speed = append(crossed, float64(most)), append(fastest, end.fastest), append(speed, end.velocity.Len())
	}
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[trials/2] }
	if median(crossed) > 0 || median(speed) > 0.003 || median(fastest) > 0.15 {
		t.Errorf("most heaps cross themselves, or do not come to rest: crossings %v, speeds %v, and at most %v", crossed, speed, fastest)
	}
}

func TestResultsNeedNoThreadsOrMemory(t *testing.T) {
	files := worlds.FS(scenetest.Files(heap + `
		  jelly: {type: solid, shape: {sphere: 0.15, at: [0, 0.9, 0.25]}, cell_size: 0.1, stretch: {stiffness: 1e4}}
		bodies:
		  crate: {shape: {box: [0.2, 0.2, 0.2], at: [0.1, 0.3, 0.2]}}`))
	alone, shared := scenetest.Open(t, "scene.yaml", files, worlds.Threads(1)), scenetest.Open(t, "scene.yaml", files, worlds.Threads(3))
	shared.Run(10)
	for tick := range 15 {
		if err := shared.Restore(alone.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		if alone.Run(1); len(shared.Run(1)) == 0 || alone.Hash() != shared.Hash() {
			t.Fatalf("they differ after tick %d", tick)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := load(t, heap+"\n\tbodies:\n\t  crate: {shape: {box: [0.2, 0.2, 0.2], at: [0, 2, 0]}, density: 10}").run(1)
	start := r.Snapshot(nil)
	r.run(0.5)
	if err := r.Restore(start); err != nil {
		t.Fatal(err)
	}
	if count := testing.AllocsPerRun(10, func() { _ = r.Step() }); count != 0 {
		t.Errorf("a tick allocates %g times", count)
	}
}

func TestAContactDoesNotFlingALightParticleAmongHeavyOnes(t *testing.T) {
	r := load(t, `
		substeps: 2
		terrain: {plane: [9, 9]}
		soft:
		  sheet:
		    type: cloth
		    shape: {plane: [1, 1], cells: 5}
		    density: 'index % 5 == 0 ? 1e-4 : 100'
		    spawn: {points: [[0, 0.1, 0], [0.03, 0.6, 0.05], [0.1, 1.2, 0], [0, 1.8, 0.1]], rotate: [0..20, 0..90, 0]}`)
	for range 45 {
		// The highest falls at 6 m/s.
		if r.Run(1); r.of("sheet").fastest > 30 {
			t.Fatalf("in tick %d, a particle goes at %.0f m/s", r.Tick(), r.of("sheet").fastest)
		}
	}
}
