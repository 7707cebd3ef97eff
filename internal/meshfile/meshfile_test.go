package meshfile

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/shape"
)

func mustRead(t *testing.T, name string, data []byte) *geom.Mesh {
	t.Helper()
	m, err := Read(name, data)
	if err != nil {
		t.Fatal(err)
	}
	return m.Mesh
}

// checkRefusals takes pairs of a file's content and how its error begins.
func checkRefusals(t *testing.T, name string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if _, err := Read(name, []byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), name+c[1]) {
			t.Errorf("want %s, got %v", c[1], err)
		}
	}
}

func TestRealFiles(t *testing.T) {
	for _, c := range []struct {
		name            string
		vertices, faces int
		closed          bool
	}{
		{"meshes/spot_control_mesh.obj", 188, 180, true},
		{"meshes/spot_quadrangulated.obj", 2930, 2928, true},
		{"meshes/spot_triangulated.obj", 2930, 5856, true},
		{"meshes/plane_holes.obj", 8519, 16747, false},
		{"meshes/suzanne_ascii.ply", 1966, 500, false},
		{"meshes/fuze_binary.ply", 502, 1000, true},
		{"levels/nav_test.obj", 884, 792, true},
		{"levels/undulating.obj", 2800, 5202, false},
	} {
		m := mustRead(t, c.name, corpus.Read(t, c.name))
		if len(m.Vertices) != c.vertices || len(m.Faces) != c.faces || shape.Closed(m) != c.closed {
			t.Errorf("%s: %d vertices, %d faces, closed %v", c.name, len(m.Vertices), len(m.Faces), shape.Closed(m))
		}
	}
}

func TestBothFormsOfARealSTLAgree(t *testing.T) {
	text := mustRead(t, "a.stl", corpus.Read(t, "meshes/spider_ascii.stl"))
	binary := mustRead(t, "b.stl", corpus.Read(t, "meshes/spider_binary.stl"))
	if len(text.Faces) != 1368 || len(binary.Faces) != 1368 {
		t.Fatalf("%d and %d faces", len(text.Faces), len(binary.Faces))
	}
	for i, face := range text.Faces {
		for j, vertex := range face {
			if gap := text.Vertices[vertex].Sub(binary.Vertices[binary.Faces[i][j]]).Len(); gap > 2e-6 {
				t.Fatalf("face %d differs by %g", i, gap)
			}
		}
	}
}

// The solid angle of a closed surface is 4π from inside and 0 from outside (Van Oosterom and Strackee 1983).
func TestARealSolidContainsWhatItSurrounds(t *testing.T) {
	m := mustRead(t, "a.obj", corpus.Read(t, "meshes/spot_control_mesh.obj"))
	cow, triangles := shape.New(m), shape.Triangles(m)
	for _, vertex := range m.Vertices {
		for _, drop := range []float64{-0.3, 0.05, 0.3} {
			p, angle := vertex.Sub(geom.Vec3{Y: drop}), 0.0
			for _, v := range triangles {
				a, b, c := m.Vertices[v[0]].Sub(p).Unit(), m.Vertices[v[1]].Sub(p).Unit(), m.Vertices[v[2]].Sub(p).Unit()
				angle += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
			}
			if cow.Contains(p) != (angle > 2*math.Pi) {
				t.Errorf("wrong about %v, where the angle is %g", p, angle)
			}
		}
	}
}

func TestUnknownAndEmptyFiles(t *testing.T) {
	checkRefusals(t, "a.fbx", [][2]string{{"v", `: the extension ".fbx" is not that of a mesh`}})
	checkRefusals(t, "a.OBJ", [][2]string{{"", ": the file is empty"}, {"v 0 0 0", ": the file has no faces or lines"}})
}

// checkOutcome holds a reader to the package's promises, whatever it was given.
func checkOutcome(t *testing.T, m *geom.Mesh, err error) {
	if err != nil {
		if problem, ok := errors.AsType[*diag.Problem](err); !ok || problem.Pos.File == "" {
			t.Fatalf("an error with no place: %v", err)
		}
		return
	}
	corners := slices.Concat(slices.Concat(m.Faces, m.Lines)...)
	if slices.Min(corners) < 0 || int(slices.Max(corners)) >= len(m.Vertices) || !m.Bounds().Size().Finite() {
		t.Fatalf("got %v", m)
	}
	s := shape.New(m)
	if p := s.Closest(geom.Vec3{}); !p.Finite() || s.Contains(p) && !s.Solid() {
		t.Fatalf("the closest point is %v", p)
	}
	_, _ = shape.Subdivide(m, 1)
	_, _ = shape.Hull(m.Vertices)
}

func fuzzFormat(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read(name, data)
		m, paint := file.Mesh, file.Paint
		checkOutcome(t, m, err)
		for name, values := range paint {
			if len(values) != len(m.Vertices) {
				t.Fatalf("%s has %d values for %d vertices", name, len(values), len(m.Vertices))
			}
		}
	})
}
