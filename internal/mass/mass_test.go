package mass

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func differ(a, b Properties) float64 {
	inertia := a.Inertia.Add(b.Inertia.Scale(-1))
	return max(math.Abs(a.Volume/b.Volume-1), a.Centre.Sub(b.Centre).Len(), (inertia.Diagonal.Len()+inertia.Products.Len())/b.Inertia.Diagonal.Len())
}

func TestABoxFarOutAndTurned(t *testing.T) {
	box, _ := shape.Box(geom.Vec3{X: 1, Y: 2, Z: 3}, [3]int{})
	turn, at := geom.Euler(geom.Vec3{X: 0.3, Y: 1, Z: -2}), geom.Vec3{X: 5000, Y: -20, Z: 7}
	got := OfMesh(shape.Transform(box, geom.Vec3{X: 1, Y: 1, Z: 1}, turn, at))
	if math.Abs(got.Volume-6) > 1e-9 || got.Centre.Sub(at).Len() > 1e-9 {
		t.Errorf("got %+v", got)
	}
	// Each of the box's axes is a principal one, with m (a² + b²) / 12.
	for axis, moment := range map[geom.Vec3]float64{{X: 1}: 6.5, {Y: 1}: 5, {Z: 1}: 2.5} {
		if axis = turn.Rotate(axis); got.Inertia.Apply(axis).Sub(axis.Scale(moment)).Len() > 1e-9 {
			t.Errorf("about %v the moment is %v, not %g", axis, got.Inertia.Apply(axis), moment)
		}
	}
}

func TestRoundFormulasAgreeWithFineMeshes(t *testing.T) {
	sphere, _ := shape.Sphere(0.7, 400, 200)
	capsule, _ := shape.Capsule(0.5, 3, 400, 401)
	if off := differ(OfMesh(sphere), OfSphere(0.7)); off > 5e-4 {
		t.Errorf("the sphere is off by %g", off)
	}
	if off := differ(OfMesh(capsule), OfCapsule(0.5, 2)); off > 5e-4 {
		t.Errorf("the capsule is off by %g", off)
	}
}

func TestHalvesAddUpToTheWhole(t *testing.T) {
	one, turn := geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Euler(geom.Vec3{Y: 0.4, Z: 0.5})
	half, _ := shape.Box(one, [3]int{})
	sum := Sum{About: one}
	for _, x := range []float64{-0.5, 0.5} {
		sum.Add(OfMesh(shape.Transform(half, one, turn, turn.Rotate(geom.Vec3{X: x}))))
	}
	if off := differ(sum.Total(), OfMesh(shape.Transform(half, geom.Vec3{X: 2, Y: 1, Z: 1}, turn, geom.Vec3{}))); off > 1e-12 {
		t.Errorf("they are off by %g", off)
	}
}
