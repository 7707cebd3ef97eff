package tetra

import (
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/shape"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var askew = geom.Euler(geom.Vec3{X: 0.3, Y: 0.7, Z: -0.2})

func moved(m *geom.Mesh) *geom.Mesh {
	return shape.Transform(m, geom.Vec3{X: 1, Y: 1, Z: 1}, askew, geom.Vec3{X: 5000, Y: 3})
}

func enclosed(vertices []geom.Vec3, triangles [][3]int32) (volume float64) {
	for _, t := range triangles {
		volume += Volume(vertices[0], vertices[t[0]], vertices[t[1]], vertices[t[2]])
	}
	return volume
}

// checkFill holds a filling to the mesh's own volume and surface.
func checkFill(t *testing.T, m *geom.Mesh, cell, lost float64) {
	t.Helper()
	s, form := must(Fill(m, cell)), shape.New(m)
	var volume, edges float64
	worst := 1.0
	for _, tet := range s.Tets {
		a, b, c, d := s.corners(tet)
		volume, worst = volume+Volume(a, b, c, d), min(worst, quality(a, b, c, d))
		edges += (a.Sub(b).Len() + c.Sub(d).Len() + a.Sub(c).Len() + b.Sub(d).Len()) / 4 / float64(len(s.Tets))
	}
	want, surface := enclosed(m.Vertices, shape.Triangles(m)), s.Surface()
	t.Logf("%d tetrahedra, worst quality %.2f, %.3f of the volume, edges of %.2f cells", len(s.Tets), worst, volume/want, edges/cell)
	if math.Abs(volume/want-1) > lost || worst < 0.15 || edges < 0.8*cell || edges > 1.4*cell {
		t.Error("that is a poor filling")
	}
	if got := enclosed(s.Vertices, surface); math.Abs(got/volume-1) > 1e-9 {
		t.Errorf("the surface holds %g, and the tetrahedra %g", got, volume)
	}
	for _, triangle := range surface { // a face that failed to meet its neighbour would be deep inside
		for _, v := range triangle {
			if p := s.Vertices[v]; form.Closest(p).Sub(p).Len() > 1e-3*cell {
				t.Fatalf("vertex %d of the surface is off the mesh", v)
			}
		}
	}
}

func TestFillsPrimitives(t *testing.T) {
	notched := must(shape.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, [3]int{}))
	notched.Vertices[0] = notched.Vertices[0].Scale(0.7)
	for name, m := range map[string]*geom.Mesh{
		"sphere":   must(shape.Sphere(0.5, 0, 0)),
		"torus":    must(shape.Torus(0.6, 0.3, 32, 24)),
		"cylinder": must(shape.Cylinder(0.4, 1, 0, 0)),
		"hull":     must(shape.Hull(notched.Vertices)),
	} {
		t.Run(name, func(t *testing.T) {
			checkFill(t, m, 0.1, 0.04)
			checkFill(t, moved(m), 0.13, 0.06)
		})
	}
}

func TestFillsRealMeshes(t *testing.T) {
	for name, cell := range map[string]float64{"spot_triangulated.obj": 0.06, "spot_control_mesh.obj": 0.1, "spot_quadrangulated.obj": 0.15} {
		data := corpus.Read(t, "meshes/"+name)
		t.Run(name, func(t *testing.T) { checkFill(t, must(meshfile.Read(name, data)).Mesh, cell, 0.08) })
	}
}

func TestABoxGetsALattice(t *testing.T) {
	m := moved(must(shape.Box(geom.Vec3{X: 1, Y: 0.4, Z: 0.3}, [3]int{2, 1, 3})))
	if s := must(Fill(m, 0.1)); len(s.Vertices) != 11*5*4 || len(s.Tets) != 6*10*4*3 || len(s.Surface()) != 4*(40+30+12) {
		t.Errorf("%d vertices, %d tetrahedra, %d faces", len(s.Vertices), len(s.Tets), len(s.Surface()))
	}
	checkFill(t, m, 0.1, 1e-9)
}

func TestRefusals(t *testing.T) {
	ball, crate := must(shape.Sphere(1, 8, 6)), must(shape.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, [3]int{}))
	for _, c := range []struct {
		mesh *geom.Mesh
		cell float64
		want string
	}{
		{must(shape.Plane(1, 1, 2, 2)), 0.1, "closed"}, {ball, 0, "more than 0"}, {ball, 1e-9, "too small"},
		{crate, 1e-3, "too small"}, {must(shape.Torus(1, 0.01, 16, 6)), 0.5, "too thin"},
	} {
		if _, err := Fill(c.mesh, c.cell); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestADisplayIsCarried(t *testing.T) {
	ball, sheet := must(shape.Sphere(0.5, 20, 12)), must(shape.Plane(0.8, 0.8, 3, 3))
	coarse, roomy := must(Fill(ball, 0.25)), must(Fill(must(shape.Box(geom.Vec3{X: 2, Y: 2, Z: 2}, [3]int{})), 0.5))
	turn := func(p geom.Vec3) geom.Vec3 { return askew.Rotate(p).Add(geom.Vec3{X: 5000}) }
	shear := func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X + p.Y, Y: 3 * p.Y, Z: p.Z} }
	for name, c := range map[string]struct {
		display *Display
		rest    []geom.Vec3
		move    func(geom.Vec3) geom.Vec3
	}{
		"round a solid": {InSolid(ball, coarse), coarse.Vertices, turn},
		"in a solid":    {InSolid(ball, roomy), roomy.Vertices, shear},
		"on cloth":      {OnCloth(ball, sheet.Vertices, shape.Triangles(sheet)), sheet.Vertices, turn},
	} {
		var particles []geom.Vec3
		for _, p := range c.rest {
			particles = append(particles, c.move(p))
		}
		for i, p := range c.display.Carry(nil, particles) {
			if off := p.Sub(c.move(ball.Vertices[i])).Len(); !(off < 1e-9) {
				t.Fatalf("%s: vertex %d is off by %g", name, i, off)
			}
		}
	}
}
