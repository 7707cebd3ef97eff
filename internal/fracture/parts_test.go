package fracture

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

func TestConvexParts(t *testing.T) {
	for _, c := range []struct {
		name          string
		mesh          *geom.Mesh
		most, atMost  int
		greatestSwell float64
		clear         []geom.Vec3
	}{
		{"box", box(1, 2, 3), 8, 1, 1, nil},
		{"fine ball", must(shape.Sphere(1, 40, 20)), 8, 1, 1, nil},
		{"no allowance", horseshoe(), 0, 1, 9.0 / 7, nil},
		{"horseshoe", horseshoe(), 8, 3, 1.08, []geom.Vec3{{Y: 0.5}}},
		{"torus", torus(32, 12), 16, 8, 1.1, []geom.Vec3{{}, {X: 0.4}}},
		{"hollow box", hollow(box(2, 2, 2), box(1.8, 1.8, 1.8)), 16, 12, 1.1, []geom.Vec3{{}, {X: 0.6}}},
		{"bowl", Cut(solid(t, hollow(ball(1), ball(0.8))), []geom.Vec3{{Y: -1}, {Y: 1}}, nil)[0].Mesh, 16, 16, 1.3, []geom.Vec3{{Y: -0.6}}},
		{"too many islands", blocks(vec(0, 0, 0), vec(2, 0, 0), vec(4, 0, 0), vec(20, 0, 0)), 2, 2, 1.5, []geom.Vec3{{X: 10}}},
	} {
		s := solid(t, c.mesh)
		var hulls []*shape.Shape
		swell := 0.0
		for _, points := range ConvexParts(s, c.most) {
			hull := must(shape.Hull(points))
			hulls, swell = append(hulls, shape.New(hull)), swell+mass.OfMesh(hull).Volume/mass.OfMesh(s.Mesh).Volume
		}
		if len(hulls) > c.atMost || swell > c.greatestSwell+1e-6 {
			t.Errorf("%s: %d hulls, of %.3f times the volume", c.name, len(hulls), swell)
		}
		covered := func(p geom.Vec3) bool {
			return slices.ContainsFunc(hulls, func(hull *shape.Shape) bool { return hull.Contains(p) })
		}
		if slices.ContainsFunc(c.clear, covered) {
			t.Errorf("%s: the hulls fill its hollow", c.name)
		}
		whole := shape.New(s.Mesh)
		for n := range uint64(500) {
			if p := pointIn(whole.Bounds, random.Key(1).With(n)); whole.Contains(p) && !covered(p) {
				t.Fatalf("%s: no hull covers %v", c.name, p)
			}
		}
	}
}
