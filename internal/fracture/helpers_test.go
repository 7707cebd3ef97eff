package fracture

import (
	"flag"
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// TestMain makes every run try the same cases, unless -rapid.seed or -rapid.checks say otherwise.
func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")
	m.Run()
}

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(string, ...any)
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func box(x, y, z float64) *geom.Mesh { return must(shape.Box(vec(x, y, z), [3]int{})) }

func ball(r float64) *geom.Mesh { return must(shape.Sphere(r, 16, 8)) }

func torus(around, tube int) *geom.Mesh { return must(shape.Torus(1, 0.4, around, tube)) }

func moved(m *geom.Mesh, by geom.Vec3) *geom.Mesh {
	return shape.Transform(m, vec(1, 1, 1), geom.Quat{W: 1}, by)
}

func together(meshes ...*geom.Mesh) *geom.Mesh {
	var solids []Solid
	for _, m := range meshes {
		solids = append(solids, Solid{Mesh: m})
	}
	return merged(solids).Mesh
}

func hollow(outer, inner *geom.Mesh) *geom.Mesh { return together(outer, shape.InsideOut(inner)) }

// blocks returns unit cubes, pushed together, at the places given.
func blocks(places ...geom.Vec3) *geom.Mesh {
	var cubes []*geom.Mesh
	for _, p := range places {
		cubes = append(cubes, moved(box(1, 1, 1), p))
	}
	return together(cubes...)
}

func horseshoe() *geom.Mesh {
	return blocks(vec(-1, 1, 0), vec(-1, 0, 0), vec(-1, -1, 0), vec(0, -1, 0), vec(1, -1, 0), vec(1, 0, 0), vec(1, 1, 0))
}

func solid(t tester, m *geom.Mesh) Solid {
	t.Helper()
	s, _, err := Prepare(m)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return s
}

func realMesh(t testing.TB, name string) *geom.Mesh {
	t.Helper()
	return must(meshfile.Read(name, corpus.Read(t, "meshes/"+name))).Mesh
}

func pointIn(b geom.Box, key random.Key) geom.Vec3 {
	return b.Min.Add(b.Size().Mul(vec(key.With(0).Unit(), key.With(1).Unit(), key.With(2).Unit())))
}

// checkClosed holds a solid to its contract.
func checkClosed(t tester, s Solid) {
	t.Helper()
	if s.Inner != nil && len(s.Inner) != len(s.Mesh.Faces) {
		t.Fatalf("%d flags for %d faces", len(s.Inner), len(s.Mesh.Faces))
	}
	balance := map[[2]int32]int{}
	for _, face := range s.Mesh.Faces {
		normal := shape.FaceNormal(s.Mesh.Vertices, face)
		for i, from := range face {
			to := face[(i+1)%len(face)]
			balance[[2]int32{from, to}]++
			balance[[2]int32{to, from}]--
			hub, a, b := s.Mesh.Vertices[face[0]], s.Mesh.Vertices[from], s.Mesh.Vertices[to]
			if len(face) > 3 && a.Sub(hub).Cross(b.Sub(hub)).Dot(normal) < -1e-6*(squared(a.Sub(hub))+squared(b.Sub(hub))) {
				t.Fatalf("the fan of face %v folds", face)
			}
		}
	}
	for edge, n := range balance {
		if n != 0 {
			t.Fatalf("open at edge %v", edge)
		}
	}
	if volume := mass.OfMesh(s.Mesh).Volume; !(volume > 0) {
		t.Fatalf("a volume of %g", volume)
	}
}

// surface returns the areas of a solid's outer and inner faces.
func surface(s Solid) (outer, inner float64) {
	for i, face := range s.Mesh.Faces {
		if area := shape.FaceArea(s.Mesh.Vertices, face).Len() / 2; s.Inner != nil && s.Inner[i] {
			inner += area
		} else {
			outer += area
		}
	}
	return outer, inner
}

// checkPieces checks that pieces are closed and add up to the whole.
func checkPieces(t tester, whole Solid, pieces []Piece) {
	t.Helper()
	want, width := mass.OfMesh(whole.Mesh), whole.Mesh.Bounds().Size().Len()
	sum := mass.Sum{About: want.Centre}
	for i, p := range pieces {
		checkClosed(t, p.Solid)
		sum.Add(mass.OfMesh(p.Mesh))
		if i > 0 && p.Site < pieces[i-1].Site {
			t.Fatalf("piece %d is out of order", i)
		}
	}
	got := sum.Total()
	slip := got.Inertia.Add(want.Inertia.Scale(-1))
	if math.Abs(got.Volume/want.Volume-1) > 1e-7 || got.Centre.Sub(want.Centre).Len() > 1e-7*width ||
		slip.Diagonal.Len()+slip.Products.Len() > 1e-6*want.Inertia.Diagonal.Len() {
		t.Fatalf("the pieces add up to %+v, not %+v", got, want)
	}
}

// checkCaps checks that each cap lies between its site and another, and faces the other.
func checkCaps(t tester, pieces []Piece, sites []geom.Vec3) {
	t.Helper()
	for _, p := range pieces {
		outer, inner := surface(p.Solid)
		for i, face := range p.Mesh.Faces {
			area := shape.FaceArea(p.Mesh.Vertices, face)
			if p.Inner != nil && p.Inner[i] && area.Len() > 1e-6*(outer+inner) && area.Dot(p.Mesh.Vertices[face[0]].Sub(sites[p.Site])) < 0 {
				t.Fatalf("cap %v of site %d is folded over", face, p.Site)
			}
		}
	}
}

// checkNearest checks that points of the whole, and no others, are in a piece of their nearest site.
func checkNearest(t tester, whole Solid, pieces []Piece, sites []geom.Vec3, samples int) {
	t.Helper()
	all, shapes := shape.New(whole.Mesh), make([]*shape.Shape, len(pieces))
	for i, p := range pieces {
		shapes[i] = shape.New(p.Mesh)
	}
	for n := range samples {
		p, nearest := pointIn(all.Bounds, random.Key(7).With(uint64(n))), 0
		for i, site := range sites {
			if squared(site.Sub(p)) < squared(sites[nearest].Sub(p)) {
				nearest = i
			}
		}
		found := false
		for i, piece := range pieces {
			found = found || piece.Site == nearest && shapes[i].Contains(p)
		}
		if found != all.Contains(p) {
			t.Fatalf("%v is in the whole: %v; in a piece of site %d: %v", p, !found, nearest, found)
		}
	}
}

func triangulated(m *geom.Mesh) *geom.Mesh {
	out := &geom.Mesh{Vertices: m.Vertices}
	for _, t := range shape.Triangles(m) {
		out.Faces = append(out.Faces, t[:])
	}
	return out
}
