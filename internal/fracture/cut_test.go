package fracture

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

type specimen struct {
	name string
	mesh *geom.Mesh
}

var specimens = []specimen{
	{"box", box(4, 1, 2)},
	{"ball", ball(1)},
	{"torus", torus(32, 16)},
	{"coarse torus", torus(8, 4)},
	{"horseshoe", horseshoe()},
	{"hollow ball", hollow(ball(1), ball(0.9))},
	{"hollow box", hollow(box(2, 2, 2), box(1, 1, 1))},
	{"box in a box", together(hollow(box(4, 4, 4), box(3, 3, 3)), hollow(box(2, 2, 2), box(1, 1, 1)))},
	{"cheese", hollow(box(4, 2, 4), together(moved(ball(0.5), vec(1, 0, 1)), moved(ball(0.5), vec(-1, 0, 1)), moved(box(3, 1, 1), vec(0, 0, -1))))},
	{"two parts", together(ball(1), moved(box(1, 1, 1), vec(3, 0, 0)))},
	{"blocks that share edges", blocks(vec(0, 0, 0), vec(1, 1, 0), vec(1, 0, 1), vec(2, 2, 1))},
}

func anySpecimen(t *rapid.T) *geom.Mesh {
	return specimens[rapid.IntRange(0, len(specimens)-1).Draw(t, "specimen")].mesh
}

// checkCut cuts a solid that has no inner faces, and checks all that should hold.
func checkCut(t tester, s Solid, sites []geom.Vec3, samples int) []Piece {
	t.Helper()
	pieces := Cut(s, sites, nil)
	checkPieces(t, s, pieces)
	checkCaps(t, pieces, sites)
	checkNearest(t, s, pieces, sites, samples)
	checkOuterArea(t, s, pieces)
	return pieces
}

func checkOuterArea(t tester, s Solid, pieces []Piece) {
	t.Helper()
	want, _ := surface(s)
	got := 0.0
	for _, p := range pieces {
		outer, _ := surface(p.Solid)
		got += outer
	}
	if math.Abs(got/want-1) > 1e-6 {
		t.Fatalf("the outer faces have an area of %g, not %g", got, want)
	}
}

func TestCutSpecimens(t *testing.T) {
	for _, c := range specimens {
		t.Run(c.name, func(t *testing.T) {
			s := solid(t, c.mesh)
			for _, n := range []int{2, 7, 200} {
				if pieces := checkCut(t, s, must(Sites(s, n, nil, 1)), 200); len(pieces) < n {
					t.Fatalf("%d pieces from %d sites", len(pieces), n)
				}
			}
		})
	}
}

func TestCutAnywhereAtAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := random.Key(rapid.Uint64().Draw(t, "key"))
		scale := rapid.SampledFrom([]float64{0.01, 1, 300}).Draw(t, "scale")
		at := vec(3, 0, -4).Scale(rapid.SampledFrom([]float64{0, 1000}).Draw(t, "distance"))
		turn := geom.Euler(pointIn(geom.Box{Max: vec(6, 6, 6)}, key))
		s := solid(t, shape.Transform(anySpecimen(t), vec(scale, scale, scale), turn, at))
		sites := make([]geom.Vec3, rapid.IntRange(1, 40).Draw(t, "sites"))
		for i := range sites {
			sites[i] = pointIn(s.Mesh.Bounds().Grow(scale), key.With(uint64(i)))
		}
		checkCut(t, s, sites, 0)
	})
}

// Sites on a lattice repeat, and their planes run through vertices, edges and faces.
func TestCutOnLattices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := random.Key(rapid.Uint64().Draw(t, "key"))
		pitch := rapid.SampledFrom([]float64{0.25, 0.5, 1}).Draw(t, "pitch")
		pose := geom.Pose{Turn: geom.Quat{W: 1}}
		if rapid.Bool().Draw(t, "askew") {
			pose = geom.Pose{At: vec(3000, 1, 4000), Turn: geom.Euler(vec(1, 2, 3))}
		}
		s := solid(t, shape.Transform(anySpecimen(t), vec(1, 1, 1), pose.Turn, pose.At))
		sites := make([]geom.Vec3, rapid.IntRange(2, 60).Draw(t, "sites"))
		for i := range sites {
			p := pointIn(geom.Box{}.Grow(2.5), key.With(uint64(i)))
			sites[i] = pose.Apply(vec(math.Round(p.X), math.Round(p.Y), math.Round(p.Z)).Scale(pitch))
		}
		checkCut(t, s, sites, 20)
	})
}

func TestLatticeCutsCubes(t *testing.T) {
	var sites []geom.Vec3
	for i := range 64 {
		sites = append(sites, vec(float64(i%4)-1.5, float64(i/4%4)-1.5, float64(i/16)-1.5))
	}
	pieces := checkCut(t, solid(t, box(4, 4, 4)), sites, 0)
	for i, p := range pieces {
		if p.Site != i || len(p.Mesh.Vertices) != 8 || len(p.Mesh.Faces) != 6 || mass.OfMesh(p.Mesh).Centre.Sub(sites[i]).Len() > 1e-12 {
			t.Fatalf("piece %d is %+v", i, p.Mesh)
		}
	}
}

func TestCutTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := random.Key(rapid.Uint64().Draw(t, "key"))
		s := solid(t, moved(anySpecimen(t), vec(5000, 0, 0)))
		var all []Piece
		for _, chunk := range Cut(s, must(Sites(s, 3, nil, key)), nil) {
			sites := must(Sites(chunk.Solid, 6, nil, key))
			fragments := Cut(chunk.Solid, sites, nil)
			checkPieces(t, chunk.Solid, fragments)
			all = append(all, fragments...)
		}
		checkOuterArea(t, s, all)
	})
}

func TestIslandsAndCavities(t *testing.T) {
	for _, c := range []struct {
		name    string
		mesh    *geom.Mesh
		sites   []geom.Vec3
		of      []int
		volumes []float64
	}{
		{"prongs", horseshoe(), []geom.Vec3{{Y: 1}, {Y: -1}}, []int{0, 0, 1}, []float64{1.5, 1.5, 4}},
		{"flush with the trough", horseshoe(), []geom.Vec3{{}, {Y: -1}}, []int{0, 0, 1}, []float64{2, 2, 3}},
		{"a whole cavity", hollow(box(4, 2, 2), box(1, 1, 1)), []geom.Vec3{{}, {X: 2}}, []int{0, 1}, []float64{11, 4}},
		{"a cap with a hole", hollow(box(2, 2, 2), box(1, 1, 1)), []geom.Vec3{{X: -1}, {X: 1}}, []int{0, 1}, []float64{3.5, 3.5}},
		{"idle sites", box(2, 1, 1), []geom.Vec3{{X: math.NaN()}, {X: 9}, {X: 1}, {X: 1}, {Y: 1e200}, {X: -1}}, []int{2, 5}, []float64{1, 1}},
	} {
		pieces := Cut(solid(t, c.mesh), c.sites, nil)
		if len(pieces) != len(c.of) {
			t.Fatalf("%s: %d pieces", c.name, len(pieces))
		}
		for i, p := range pieces {
			if volume := mass.OfMesh(p.Mesh).Volume; p.Site != c.of[i] || math.Abs(volume-c.volumes[i]) > 1e-12 {
				t.Errorf("%s: piece %d is of site %d, with a volume of %g", c.name, i, p.Site, volume)
			}
		}
	}
}

func TestCutByFewSites(t *testing.T) {
	s := solid(t, horseshoe())
	if Cut(s, nil, nil) != nil || Cut(Solid{}, []geom.Vec3{{}, {X: 1}}, nil) != nil {
		t.Error("pieces came of nothing")
	}
	if pieces := Cut(s, []geom.Vec3{{X: 50}}, nil); len(pieces) != 1 || pieces[0].Mesh != s.Mesh {
		t.Errorf("one site gave %v", pieces)
	}
}

func TestPoolChangesNothing(t *testing.T) {
	pool := parallel.NewPool(3)
	defer pool.Close()
	for _, m := range []*geom.Mesh{box(1, 2, 3), torus(32, 16)} {
		s := solid(t, m)
		sites := must(Sites(s, 400, nil, 1))
		if !reflect.DeepEqual(Cut(s, sites, nil), Cut(s, sites, pool)) {
			t.Error("the pieces differ")
		}
	}
}

// The sum is the same on every architecture, and changes only with the method.
func TestSameBitsEverywhere(t *testing.T) {
	sum := fnv.New64a()
	for _, c := range specimens {
		s := solid(t, shape.Transform(c.mesh, vec(1, 1, 1), geom.Euler(vec(1, 2, 3)), vec(5, 6, 7)))
		for _, p := range Cut(s, must(Sites(s, 20, random.Key(1).Noise, 1)), nil) {
			fmt.Fprintln(sum, p.Site, *p.Mesh, p.Inner, ConvexParts(p.Solid, 2))
		}
	}
	if got := sum.Sum64(); got != 0x99b882a6158d8790 {
		t.Errorf("the sum is %#x", got)
	}
}
