package shape_test

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func TestMorphIsExactForALinearChange(t *testing.T) {
	ring, _ := shape.Torus(1, 0.4, 9, 7)
	change := func(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: 2*p.X + p.Y, Y: p.Z - 3, Z: p.X - p.Y} }
	var moved []geom.Vec3
	for _, v := range ring.Vertices {
		moved = append(moved, change(v))
	}
	points := []geom.Vec3{{X: 1}, {X: 0.1, Y: 0.2, Z: -0.9}, {X: 1.41}, ring.Vertices[5]}
	for i, got := range shape.Morph(points, ring, moved, 0.1) {
		if want := change(points[i]); got.Sub(want).Len() > 1e-9 {
			t.Errorf("%v goes to %v, not %v", points[i], got, want)
		}
	}
}
