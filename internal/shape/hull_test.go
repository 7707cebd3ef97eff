package shape

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
)

// checkHull holds every point behind every face, and every face flat.
func checkHull(t failer, m *geom.Mesh, points []geom.Vec3) {
	t.Helper()
	checkSolid(t, m, 2)
	tolerance := 2e-6 * m.Bounds().Size().Len()
	for _, face := range m.Faces {
		height := func(p geom.Vec3) float64 { return p.Sub(m.Vertices[face[0]]).Dot(FaceNormal(m.Vertices, face)) }
		for _, p := range points {
			near(t, "a point's height over a face", max(height(p), 0), 0, tolerance)
		}
		for _, vertex := range face {
			near(t, "a corner's height over its face", height(m.Vertices[vertex]), 0, tolerance)
		}
	}
}

func TestHullOfALatticeIsSixQuadsHoweverItIsPlaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64().Draw(t, "seed"))
		size := v(1, rapid.SampledFrom([]float64{1, 0.3, 0.001}).Draw(t, "height"), 2)
		points := must(Box(size, [3]int{4, 3, 5})).Vertices
		for _, p := range points {
			points = append(points, p, p.Scale(0.5), p.Add(d.point(1e-10)))
		}
		d.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
		if rapid.Bool().Draw(t, "placed") {
			points = Transform(&geom.Mesh{Vertices: points}, v(1, 1, 1), d.turn(), d.point(5000)).Vertices
		}
		m := must(Hull(points))
		checkHull(t, m, points)
		if len(m.Vertices) != 8 || len(m.Faces) != 6 {
			t.Fatalf("%d vertices and %d faces", len(m.Vertices), len(m.Faces))
		}
		near(t, "the volume", volume(m), 2*size.Y, 1e-8)
	})
}

func TestHullOfFewLatticePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64().Draw(t, "seed"))
		points := []geom.Vec3{v(1, 1, 1), v(2, 1, 1), v(1, 2, 1), v(1, 1, 2)}
		for range d.IntN(40) {
			points = append(points, v(float64(d.IntN(4)), float64(d.IntN(4)), float64(d.IntN(4))))
		}
		points = Transform(&geom.Mesh{Vertices: points}, v(0.1, 0.1, 0.1), d.turn(), geom.Vec3{}).Vertices
		checkHull(t, must(Hull(points)), points)
	})
}

func TestHullOfABoxSavedInFloat32(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		turn := newDice(rapid.Uint64().Draw(t, "seed")).turn()
		points := Transform(must(Box(v(1, 1, 2), [3]int{4, 3, 5})), v(1, 1, 1), turn, geom.Vec3{}).Vertices
		for i, p := range points {
			points[i] = v(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z)))
		}
		m := must(Hull(points))
		checkHull(t, m, points)
		near(t, "the number of faces", float64(len(m.Faces)), 6, 0)
	})
}

// Here the sides are rough by about the hull's own tolerance.
func TestHullOfNearlyFlatSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64().Draw(t, "seed"))
		noise := rapid.SampledFrom([]float64{1e-9, 1e-7, 3e-7, 1e-6, 3e-6}).Draw(t, "noise")
		points := must(Box(v(1, 1, 1), [3]int{5, 5, 5})).Vertices
		for i, p := range points {
			points[i] = p.Add(d.point(noise))
		}
		m := must(Hull(points))
		checkSolid(t, m, 2)
		near(t, "the volume", volume(m), 1, 1e-4)
		near(t, "the area", area(m), 6, 1e-4)
	})
}

func TestHullOfRoundThings(t *testing.T) {
	for _, c := range []struct {
		mesh  *geom.Mesh
		faces int
	}{{must(Sphere(1, 24, 12)), 24 * 12}, {must(Cylinder(1, 2, 200, 3)), 202}} {
		m := must(Hull(c.mesh.Vertices))
		checkHull(t, m, c.mesh.Vertices)
		near(t, "the volume", volume(m), volume(c.mesh), 1e-9)
		near(t, "the number of faces", float64(len(m.Faces)), float64(c.faces), 0)
	}
}

func TestHullOfAWaferIsSolidOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64().Draw(t, "seed"))
		thin := rapid.SampledFrom([]float64{2e-6, 4e-6, 1e-5, 1e-4})
		scale := v(1, thin.Draw(t, "height"), rapid.OneOf(thin, rapid.Just(1.0)).Draw(t, "depth"))
		cloud := new(geom.Mesh)
		for range 4 + d.IntN(200) {
			cloud.Vertices = append(cloud.Vertices, d.point(1).Unit())
		}
		if m, err := Hull(Transform(cloud, scale, d.turn(), geom.Vec3{}).Vertices); err == nil {
			checkSolid(t, m, 2)
		}
	})
}

func TestHullRefusesFlatPoints(t *testing.T) {
	tilted := Transform(must(Plane(1, 1, 5, 5)), v(1, 1, 1), newDice(1).turn(), v(100, 0, 0)).Vertices
	for _, points := range [][]geom.Vec3{tilted, tilted[:6], make([]geom.Vec3, 5)} {
		if _, err := Hull(points); err == nil || !strings.Contains(err.Error(), "one plane") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := Hull(append(tilted, v(math.MaxFloat64, 0, 0), v(-math.MaxFloat64, 0, 0))); err == nil {
		t.Error("points too far apart were taken")
	}
}

func BenchmarkHullOfASphere(b *testing.B) {
	points := must(Sphere(1, 400, 250)).Vertices
	for b.Loop() {
		must(Hull(points))
	}
}
