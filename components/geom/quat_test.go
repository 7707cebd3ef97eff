package geom

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

func TestEulerTurnsAboutXThenYThenZ(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() Vec3 { return Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for range 1000 {
		angles, p := draw(), draw()
		want := r3.Rotate(r3.Vec(p), angles.X, r3.Vec{X: 1})
		want = r3.Rotate(want, angles.Y, r3.Vec{Y: 1})
		want = r3.Rotate(want, angles.Z, r3.Vec{Z: 1})
		q := Euler(angles)
		if got := q.Rotate(p); got.Sub(Vec3(want)).Len() > 1e-13 {
			t.Fatalf("turned %v to %v, want %v", p, got, want)
		}
		if back := q.Inverse().Rotate(q.Rotate(p)); back.Sub(p).Len() > 1e-13 {
			t.Fatalf("the inverse takes %v to %v", p, back)
		}
	}
}

func TestUnitOfNothingIsZero(t *testing.T) {
	if (Vec3{}).Unit() != (Vec3{}) || Bound().Min.Unit() != (Vec3{}) || (Vec2{}).Unit() != (Vec2{}) {
		t.Fatal("a vector with no direction was given one")
	}
}
