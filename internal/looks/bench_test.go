package looks

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/shape"
)

func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name string
		film film
	}{
		{"globe", walkersOn(must(shape.Sphere(5, 54, 28)), 0.16)},
		{"dune", ballsOn(must(shape.Plane(10, 10, 150, 150)), 20, 0.6, 4, level)},
		{"sand globe", ballsOn(must(shape.Sphere(4, 200, 100)), 20, 0.6, 4, geom.Vec3.Unit)},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, st, s := raster.NewRenderer(960, 540), new(Stage), new(raster.Scene)
			r.Draw(c.film.at(0, st, s))
			b.ReportAllocs()
			for b.Loop() {
				r.Draw(c.film.at(s.Time+1./30, st, s))
			}
		})
	}
}

// BenchmarkStill is one picture of a huge scene, with nothing kept from before.
func BenchmarkStill(b *testing.B) {
	still := func(b *testing.B, f film) {
		for b.Loop() {
			raster.NewRenderer(960, 540).Draw(f.at(0, new(Stage), new(raster.Scene)))
		}
	}
	b.Run("100000 walkers", func(b *testing.B) { still(b, walkersOn(must(shape.Torus(5, 2, 1000, 500)), 0.2)) })
	b.Run("1000 balls", func(b *testing.B) { still(b, ballsOn(must(shape.Plane(70, 70, 999, 999)), 1000, 0.6, 4, level)) })
}
