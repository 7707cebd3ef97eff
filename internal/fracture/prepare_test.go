package fracture

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

func edited(m *geom.Mesh, edit func(m *geom.Mesh)) *geom.Mesh {
	m = together(m)
	edit(m)
	return m
}

// unshared gives each face vertices of its own.
func unshared(m *geom.Mesh) *geom.Mesh {
	out := new(geom.Mesh)
	for _, face := range m.Faces {
		var own []int32
		for _, vertex := range face {
			own, out.Vertices = append(own, int32(len(out.Vertices))), append(out.Vertices, m.Vertices[vertex])
		}
		out.Faces = append(out.Faces, own)
	}
	return out
}

func TestPrepareRepairs(t *testing.T) {
	cube := box(2, 2, 2)
	for _, c := range []struct {
		name    string
		mesh    *geom.Mesh
		volume  float64
		warning string
	}{
		{"sound", cube, 8, ""},
		{"unshared", unshared(cube), 8, ""},
		{"collapsed faces", edited(cube, func(m *geom.Mesh) { m.Faces = append(m.Faces, nil, []int32{0, 0, 1}, []int32{0, 1, 0, 1}) }), 8, ""},
		{"a cavity", hollow(cube, box(1, 1, 1)), 7, ""},
		{"inside out", shape.InsideOut(cube), 8, "1 part wound inside out"},
		{"a cavity that faces out", together(cube, box(1, 1, 1)), 7, "1 part wound inside out"},
		{"a face turned over", edited(cube, func(m *geom.Mesh) { slices.Reverse(m.Faces[0]) }), 8, "turned over 1 face"},
		{"no lid", edited(cube, func(m *geom.Mesh) { m.Faces = m.Faces[1:] }), 8, "capped 1 hole"},
		{"doubled", together(cube, cube), 8, "dropped 6 faces"},
		{"two-sided", hollow(cube, cube), 8, "dropped 6 faces"},
		{"blocks pushed together", horseshoe(), 7, "dropped 12 faces"},
		{"a stray sheet", together(cube, moved(must(shape.Plane(1, 1, 2, 2)), vec(0, 5, 0))), 8, "1 part with no volume"},
		{"a slight overlap", together(cube, moved(box(1, 1, 1), vec(1.49, 0, 0))), 9, "intersects itself slightly"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, warnings, err := Prepare(c.mesh)
			if err != nil {
				t.Fatal(err)
			}
			checkClosed(t, s)
			if volume := mass.OfMesh(s.Mesh).Volume; math.Abs(volume-c.volume) > 1e-9 {
				t.Errorf("a volume of %g, not %g", volume, c.volume)
			}
			if all := strings.Join(warnings, "; "); !strings.Contains(all, c.warning) || c.warning == "" && all != "" {
				t.Errorf("warned %q, not %q", all, c.warning)
			}
		})
	}
}

func TestPrepareRefuses(t *testing.T) {
	cube := box(2, 2, 2)
	möbius := &geom.Mesh{Vertices: []geom.Vec3{{}, {X: 1}, {Y: 1}, {Z: 1}, {X: 1, Y: 1, Z: 1}}}
	for i := range int32(5) {
		möbius.Faces = append(möbius.Faces, []int32{i, (i + 1) % 5, (i + 2) % 5})
	}
	fin := edited(cube, func(m *geom.Mesh) {
		m.Vertices, m.Faces = append(m.Vertices, vec(5, 6, 7)), append(m.Faces, []int32{m.Faces[0][0], m.Faces[0][1], 8})
	})
	for _, c := range []struct {
		mesh   *geom.Mesh
		reason string
	}{
		{nil, "no faces"},
		{edited(cube, func(m *geom.Mesh) { m.Vertices[3].X = math.NaN() }), "vertex 3"},
		{edited(cube, func(m *geom.Mesh) { m.Faces[2][0] = 8 }), "face 2"},
		{box(1e-8, 1e-8, 1e-8), "all its faces collapse, near [0, 0, 0]"},
		{moved(must(shape.Plane(1, 1, 3, 3)), vec(1, 2, 3)), "flat, so it has no volume: it all lies in one plane through [1, 2, 3]"},
		{together(must(shape.Plane(1, 1, 1, 1)), moved(must(shape.Plane(1, 1, 1, 1)), vec(0, 1, 0))), "enclose nothing"},
		{möbius, "only one side"},
		{fin, "3 faces meet at the edge near ["},
		{together(cube, moved(cube, vec(1, 1, 1))), "% of its volume is enclosed twice or inside out, as at [0."},
	} {
		if _, _, err := Prepare(c.mesh); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("got %v, not %q", err, c.reason)
		}
	}
}

// Whatever is done to a mesh, it is refused or it cuts into closed pieces.
func TestPrepareDamage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := together(anySpecimen(t))
		for range rapid.IntRange(1, 6).Draw(t, "harms") {
			f := rapid.IntRange(0, len(m.Faces)-1).Draw(t, "face")
			vertex := rapid.IntRange(0, len(m.Vertices)-1).Draw(t, "vertex")
			switch face := m.Faces[f]; rapid.IntRange(0, 4).Draw(t, "harm") {
			case 0:
				m.Faces = slices.Delete(m.Faces, f, f+1)
			case 1:
				slices.Reverse(face)
			case 2:
				face[0] = int32(vertex)
			case 3:
				m.Vertices[vertex] = m.Vertices[face[0]]
			case 4:
				m.Vertices[vertex] = pointIn(m.Bounds(), random.Key(f))
			}
		}
		s, _, err := Prepare(m)
		if err != nil {
			return
		}
		checkClosed(t, s)
		volume := 0.0
		for _, p := range Cut(s, must(Sites(s, 12, nil, 1)), nil) {
			checkClosed(t, p.Solid)
			volume += mass.OfMesh(p.Mesh).Volume
		}
		if want := mass.OfMesh(s.Mesh).Volume; math.Abs(volume/want-1) > 0.02 {
			t.Fatalf("the pieces have a volume of %g, not %g", volume, want)
		}
	})
}

func TestRealMeshes(t *testing.T) {
	for _, c := range []struct{ file, warning, refusal string }{
		{file: "spot_triangulated.obj"},
		{file: "spot_quadrangulated.obj"},
		{file: "spot_control_mesh.obj"},
		{file: "fuze_binary.ply"},
		{file: "plane_holes.obj", warning: "capped 27 holes"},
		{file: "suzanne_ascii.ply", refusal: "intersects itself"},
		{file: "spider_binary.stl", refusal: "intersects itself"},
	} {
		t.Run(c.file, func(t *testing.T) {
			s, warnings, err := Prepare(realMesh(t, c.file))
			if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Fatalf("got the error %v", err)
			}
			if err != nil {
				return
			}
			if !strings.Contains(strings.Join(warnings, "; "), c.warning) {
				t.Errorf("warned %q", warnings)
			}
			sites := must(Sites(s, 300, nil, 1))
			pieces := Cut(s, sites, nil)
			checkPieces(t, s, pieces)
			checkNearest(t, s, pieces, sites, 500)
		})
	}
}
