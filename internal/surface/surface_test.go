package surface

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// spoilt gives each face its own vertices, and winds a minority backwards.
func spoilt(m *geom.Mesh, key random.Key) *geom.Mesh {
	soup := new(geom.Mesh)
	for f, face := range m.Faces {
		var own []int32
		for _, v := range face {
			own, soup.Vertices = append(own, int32(len(soup.Vertices))), append(soup.Vertices, m.Vertices[v])
		}
		if f%3 == key.Below(3) {
			slices.Reverse(own)
		}
		soup.Faces = append(soup.Faces, own)
	}
	return soup
}

func TestSplitVerticesAndWindingAreMended(t *testing.T) {
	torus := must(shape.Torus(3, 1, 12, 7))
	clean := must(New(torus)).Network()
	for seed := range uint64(6) {
		mended := must(New(spoilt(torus, random.Key(0).With(seed)))).Network()
		for _, f := range clean.Usable {
			if len(mended.Neighbours(f)) != 4 || !slices.Equal(mended.Neighbours(f), clean.Neighbours(f)) || mended.Normals[f].Dot(clean.Normals[f]) < 0.999 {
				t.Fatalf("face %d has neighbours %v and normal %v, not %v and %v", f, mended.Neighbours(f), mended.Normals[f], clean.Neighbours(f), clean.Normals[f])
			}
		}
	}
}

func TestOddFacesKeepTheirNumbers(t *testing.T) {
	m := &geom.Mesh{
		Vertices: []geom.Vec3{{}, {Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {Z: 2}},
		Faces:    [][]int32{{0, 0, 1}, {0, 1, 2}, {1, 0, 3}, {0, 1, 5}, {0, 1, 4}}, // collapsed; three about one edge, and one with no area
	}
	n := must(New(m)).Network()
	if !slices.Equal(n.Usable, []int32{1, 2, 4}) || !slices.Equal(n.Neighbours(4), []int32{1, 2}) {
		t.Errorf("the usable faces are %v, and the fin's neighbours %v", n.Usable, n.Neighbours(4))
	}
	k := must(New(m)).Skin()
	p := k.Nearest(geom.Vec3{X: 0.3, Z: 0.2})
	if k.Travel(&p, geom.Vec3{X: -1}, 0.6, Bounce); p.At.Sub(geom.Vec3{X: -0.3, Z: 0.2}).Len() > 1e-12 {
		t.Errorf("it went to %v, not straight on under the fin", p.At)
	}
	if _, err := New(&geom.Mesh{Vertices: m.Vertices, Faces: [][]int32{{0, 1, 5}}}); err == nil {
		t.Error("a mesh with no area was taken")
	}
}

func TestAHollowFaceHasItsCentreWithin(t *testing.T) {
	u := &geom.Mesh{Vertices: []geom.Vec3{{}, {Z: 9}, {X: 1, Z: 9}, {X: 1, Z: 1}, {X: 8, Z: 1}, {X: 8, Z: 9}, {X: 9, Z: 9}, {X: 9}}, Faces: [][]int32{{0, 1, 2, 3, 4, 5, 6, 7}}}
	if centre := must(New(u)).Network().Centres[0]; shape.New(u).Closest(centre).Sub(centre).Len() > 1e-9 {
		t.Errorf("the centre %v is off the face", centre)
	}
}

// A billiard ball's way is a straight line, folded back into the table.
func TestTravelOnATableIsAFoldedLine(t *testing.T) {
	fold := func(x, half float64) float64 { return math.Abs(math.Mod(x+403*half, 4*half)-2*half) - half }
	rapid.Check(t, func(t *rapid.T) {
		k := must(New(must(shape.Plane(4, 2, rapid.IntRange(1, 9).Draw(t, "nx"), rapid.IntRange(1, 9).Draw(t, "nz"))))).Skin()
		// Round numbers send it through vertices and along edges.
		p := k.Nearest(geom.Vec3{X: float64(rapid.IntRange(-3, 3).Draw(t, "x")) / 2, Z: float64(rapid.IntRange(-1, 1).Draw(t, "z")) / 2})
		way, distance := geom.Vec2{X: 1}.Turn(float64(rapid.IntRange(0, 23).Draw(t, "angle"))*15*geom.Degree).At(0), rapid.Float64Range(0, 20).Draw(t, "distance")
		line := p.At.Add(way.Scale(distance))
		k.Travel(&p, way, distance, Bounce)
		if wanted := (geom.Vec3{X: fold(line.X, 2), Z: fold(line.Z, 1)}); p.At.Sub(wanted).Len() > 1e-6 {
			t.Fatalf("it is at %v, not %v", p.At, wanted)
		}
	})
}

func TestTravelGoesRoundAThinPlate(t *testing.T) {
	k := must(New(must(shape.Box(geom.Vec3{X: 2, Y: 0.001, Z: 2}, [3]int{3, 1, 2})))).Skin()
	p := k.Nearest(geom.Vec3{Y: 1, Z: 0.3})
	way, _ := k.Travel(&p, geom.Vec3{X: 1}, 2.001, Bounce)
	if p.At.Sub(geom.Vec3{Y: -0.0005, Z: 0.3}).Len() > 1e-9 || way.X > -0.999 {
		t.Errorf("it is at %v going %v, and not beneath its start going back", p.At, way)
	}
}

func TestTravelCrossesASliver(t *testing.T) {
	m := &geom.Mesh{
		Vertices: []geom.Vec3{{Z: -1}, {}, {Z: 1}, {X: 1}, {X: -1}},
		Faces:    [][]int32{{0, 2, 3}, {0, 1, 2}, {1, 0, 4}, {2, 1, 4}},
	}
	k := must(New(m)).Skin()
	for _, z := range []float64{-0.3, 0.3} {
		p := k.Nearest(geom.Vec3{X: 0.2, Z: z})
		k.Travel(&p, geom.Vec3{X: -1}, 0.5, Bounce)
		if wanted := k.Nearest(geom.Vec3{X: -0.3, Z: z}); p.Triangle != wanted.Triangle || p.At.Sub(wanted.At).Len() > 1e-12 {
			t.Errorf("it is at %v, not %v", p, wanted)
		}
	}
}

func TestTravelKeepsToRealMeshes(t *testing.T) {
	for _, name := range must(filepath.Glob(filepath.Join(corpus.Path(t, "meshes"), "*"))) {
		m := must(meshfile.Read(name, must(os.ReadFile(name)))).Mesh
		k, truth, size := must(New(m)).Skin(), shape.New(m), m.Bounds().Size().Len()
		for i := range uint64(200) {
			key := random.Named(filepath.Base(name)).With(i)
			p := k.Sample(key)
			way := geom.AxisAngle(k.Flat(p.Triangle), key.With(9).Between(0, 7)).Rotate(k.Flat(p.Triangle).Perp())
			for range 10 {
				from, gone := p.At, 0.0
				way, gone = k.Travel(&p, way, size/10, Bounce)
				if off := truth.Closest(p.At).Sub(p.At).Len(); !(off < size*1e-3) || gone != size/10 || p.At.Sub(from).Len() > gone*1.000001 {
					t.Fatalf("%s: it went %g of %g from %v to %v, which is %g off the mesh", name, gone, size/10, from, p.At, off)
				}
			}
		}
	}
}
