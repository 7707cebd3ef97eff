package raster

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func TestCylinderIsSmoothRoundAndSharpAtItsRims(t *testing.T) {
	mesh := must(shape.Cylinder(1, 2, 24, 1))
	for i := 0; i < len(mesh.Faces); i += 3 {
		slices.Reverse(mesh.Faces[i]) // winding must not matter
	}
	m := NewModel(mesh)
	for i, f := range m.faces {
		end := m.vertices[f[0]].Y == m.vertices[f[1]].Y && m.vertices[f[0]].Y == m.vertices[f[2]].Y
		for k, v := range f {
			want := m.vertices[v].Flat().At(0)
			if end {
				want = vertical
			}
			if got := m.normals[i][k].Wide(); math.Abs(got.Dot(want)) < math.Cos(3*geom.Degree) {
				t.Fatalf("the normal at %v is %v, want ±%v", m.vertices[v], got, want)
			}
		}
	}
}

func TestUnsoundFacesAreLeftOut(t *testing.T) {
	m := NewModel(&geom.Mesh{
		Vertices: []geom.Vec3{{}, {X: 1}, {Z: 1}, {X: math.NaN()}, {Y: 50}},
		Faces:    [][]int32{{0, 1, 2}, {0, 1, 3}, {0, 1, 9}, {0, -1, 2}, {0}, {}},
		Lines:    [][]int32{{0, 1, 2}, {0, 3}, {}},
	})
	if want := (geom.Box{Max: geom.Vec3{X: 1, Z: 1}}); len(m.faces) != 3 || m.bounds != want {
		t.Errorf("kept %d faces in %v, want a triangle and two segments in %v", len(m.faces), m.bounds, want)
	}
}

func TestCoarseSphereKeepsItsArea(t *testing.T) {
	sphere := NewModel(must(shape.Sphere(1, 96, 48)))
	for _, pixels := range []float64{2, 18, 30, 45} {
		m, area := sphere.forWidth(pixels), 0.0
		for _, f := range m.faces {
			a := m.vertices[f[0]]
			area += m.vertices[f[1]].Sub(a).Cross(m.vertices[f[2]].Sub(a)).Len() / 2
		}
		if len(m.faces) > len(sphere.faces)/4 || math.Abs(area/(4*math.Pi)-1) > 0.1 {
			t.Errorf("at %g pixels: %d faces of %d, with an area of %.2f", pixels, len(m.faces), len(sphere.faces), area)
		}
	}
	if sphere.forWidth(200) != sphere {
		t.Error("a near sphere was simplified")
	}
}

func TestOnlyARectangularSheetGetsAPlinth(t *testing.T) {
	if m := plinth(terrain(10, 4, hills).Model, -5); m == nil || m.bounds.Min.Y != -5 || len(m.faces) != 2*16 {
		t.Errorf("the plinth of a 4 by 4 sheet is %+v", m)
	}
	for _, mesh := range []*geom.Mesh{box(4, 1, 4), must(shape.Cylinder(3, 1, 0, 0))} {
		if plinth(NewModel(mesh), -5) != nil {
			t.Error("a solid got a plinth")
		}
	}
}
