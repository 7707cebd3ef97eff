package fracture

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func BenchmarkCut(b *testing.B) {
	for _, c := range []struct {
		name  string
		mesh  func(*testing.B) *geom.Mesh
		sites int
	}{
		{"box/5000", func(*testing.B) *geom.Mesh { return box(4, 4, 4) }, 5000},
		{"box/50000", func(*testing.B) *geom.Mesh { return box(4, 4, 4) }, 50000},
		{"slab/5000", func(*testing.B) *geom.Mesh { return box(10, 0.5, 10) }, 5000},
		{"shell/5000", func(*testing.B) *geom.Mesh { return hollow(ball(1), ball(0.99)) }, 5000},
		{"spot/5000", func(b *testing.B) *geom.Mesh { return realMesh(b, "spot_triangulated.obj") }, 5000},
		{"200k triangles/500", func(*testing.B) *geom.Mesh { return triangulated(torus(500, 200)) }, 500},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := solid(b, c.mesh(b))
			sites := must(Sites(s, c.sites, nil, 1))
			b.ReportAllocs()
			for b.Loop() {
				Cut(s, sites, nil)
			}
		})
	}
}

func BenchmarkSites(b *testing.B) {
	s := Solid{Mesh: box(10, 0.5, 10)}
	for b.Loop() {
		must(Sites(s, 5000, nil, 1))
	}
}

func BenchmarkPrepare(b *testing.B) {
	m := triangulated(torus(500, 200))
	for b.Loop() {
		solid(b, m)
	}
}

func BenchmarkConvexParts(b *testing.B) {
	fragments := func(b *testing.B, m *geom.Mesh) {
		s := solid(b, m)
		pieces := Cut(s, must(Sites(s, 1000, nil, 1)), nil)
		for b.Loop() {
			for _, p := range pieces {
				ConvexParts(p.Solid, 4)
			}
		}
	}
	b.Run("1000 of box", func(b *testing.B) { fragments(b, box(4, 4, 4)) })
	b.Run("1000 of spot", func(b *testing.B) { fragments(b, realMesh(b, "spot_triangulated.obj")) })
	b.Run("spot", func(b *testing.B) {
		s := solid(b, realMesh(b, "spot_triangulated.obj"))
		for b.Loop() {
			ConvexParts(s, 16)
		}
	})
}
