package fracture

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestSeparate(t *testing.T) {
	for _, c := range []struct {
		name    string
		mesh    *geom.Mesh
		centres []geom.Vec3
	}{
		{"touching", blocks(vec(1, 0, 0), vec(0, 0, 0), vec(0, 1, 0)), []geom.Vec3{{X: 1}, {}, {Y: 1}}},
		{"unshared", unshared(triangulated(blocks(vec(3, 0, 0), vec(0, 0, 0)))), []geom.Vec3{{X: 3}, {}}},
		{"shaded flat", triangulated(unshared(blocks(vec(3, 0, 0), vec(0, 0, 0)))), []geom.Vec3{{X: 3}, {}}},
		{"empty", new(geom.Mesh), nil},
	} {
		pieces := Separate(c.mesh)
		if len(pieces) != len(c.centres) {
			t.Fatalf("%s: %d pieces", c.name, len(pieces))
		}
		for i, m := range pieces {
			checkClosed(t, Solid{Mesh: m})
			if len(m.Vertices) != 8 || m.Bounds().Centre() != c.centres[i] {
				t.Errorf("%s: piece %d is %v", c.name, i, m)
			}
		}
	}
}

func TestSeparateRealMeshes(t *testing.T) {
	for file, want := range map[string]int{"spider_binary.stl": 18, "suzanne_ascii.ply": 1, "spot_triangulated.obj": 1} {
		if got := len(Separate(realMesh(t, file))); got != want {
			t.Errorf("%s has %d pieces, not %d", file, got, want)
		}
	}
}
