package ground

import (
	"cmp"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func BenchmarkNew(b *testing.B) {
	for _, c := range []struct {
		name               string
		terrain, obstacles meshes
	}{
		{"plane", meshes{plane(1000, 1000)}, nil},
		{"hills of 500k quads", meshes{hills(707, 3)}, nil},
		{"crags of 500k quads", meshes{hills(707, 10)}, nil},
		{"plain with garden", plainWithGarden(), nil},
		{"ball of 100k quads", meshes{plane(20, 20)}, meshes{must(shape.Sphere(2, 400, 250))}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				build(c.terrain, c.obstacles)
			}
		})
	}
}

// benchmark times a query for a crowd that is sorted by place, as a world keeps it.
func benchmark(b *testing.B, query func(g *Ground, p geom.Vec3, way geom.Vec2)) {
	for _, c := range []struct {
		name  string
		build func(b *testing.B) *Ground
		reach float64
	}{
		{"plane", func(*testing.B) *Ground { return build(meshes{plane(400, 400)}, nil) }, 200},
		{"hills", func(*testing.B) *Ground { return build(meshes{hills(300, 3)}, nil) }, 150},
		{"yard", func(*testing.B) *Ground { return build(meshes{plane(40, 40)}, yard(1)) }, 9},
		{"undulating", func(b *testing.B) *Ground { return build(meshes{level(b, "undulating.obj")}, nil) }, 9999},
		{"nav_test", func(b *testing.B) *Ground { return build(meshes{level(b, "nav_test.obj")}, nil) }, 99},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := c.build(b)
			crowd := scatter(g, geom.Box{}.Grow(c.reach), 1<<16, 1)
			slices.SortFunc(crowd, func(p, q geom.Vec3) int { return cmp.Or(int(p.Z/2)-int(q.Z/2), cmp.Compare(p.X, q.X)) })
			ways := [4]geom.Vec2{east, east.Turn(2), east.Turn(3), east.Turn(5)}
			for i := 0; b.Loop(); i++ {
				query(g, crowd[i%(1<<16)], ways[i%4])
			}
		})
	}
}

func BenchmarkMove(b *testing.B) {
	benchmark(b, func(g *Ground, p geom.Vec3, way geom.Vec2) { g.Move(p, way.Scale(pace), radius, nil) })
}

func BenchmarkAhead(b *testing.B) {
	benchmark(b, func(g *Ground, p geom.Vec3, way geom.Vec2) { g.Ahead(p, way, 2, radius, nil) })
}

func BenchmarkRound(b *testing.B) {
	benchmark(b, func(g *Ground, p geom.Vec3, way geom.Vec2) { g.Round(p, way, 3, 20, radius, nil) })
}

func BenchmarkFree(b *testing.B) {
	benchmark(b, func(g *Ground, p geom.Vec3, _ geom.Vec2) { g.Free(p, radius, nil) })
}

func BenchmarkSees(b *testing.B) {
	benchmark(b, func(g *Ground, p geom.Vec3, way geom.Vec2) { g.Sees(p, p.Add(way.Scale(10).At(0)), nil) })
}
