package rigid

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/mass"
)

// invert returns a tensor's inverse, or zero if it is not positive definite.
func invert(t mass.Tensor) mass.Tensor {
	d, p := t.Diagonal, t.Products
	x, y, z := geom.Vec3{X: d.X, Y: p.Z, Z: p.Y}, geom.Vec3{X: p.Z, Y: d.Y, Z: p.X}, geom.Vec3{X: p.Y, Y: p.X, Z: d.Z}
	yz, zx, xy := y.Cross(z), z.Cross(x), x.Cross(y)
	determinant := x.Dot(yz)
	if !(determinant > 0) {
		return mass.Tensor{}
	}
	return mass.Tensor{Diagonal: geom.Vec3{X: yz.X, Y: zx.Y, Z: xy.Z}, Products: geom.Vec3{X: zx.Z, Y: yz.Z, Z: yz.Y}}.Scale(1 / determinant)
}

// turned returns B·t·Bᵀ.
func turned(t mass.Tensor, b *collider.Basis) mass.Tensor {
	x, y, z := apply(&t, b.X), apply(&t, b.Y), apply(&t, b.Z)
	return mass.Tensor{
		Diagonal: geom.Vec3{X: b.X.Dot(x), Y: b.Y.Dot(y), Z: b.Z.Dot(z)},
		Products: geom.Vec3{X: b.Y.Dot(z), Y: b.Z.Dot(x), Z: b.X.Dot(y)},
	}
}

// apply is Tensor.Apply without the copy of the tensor.
func apply(t *mass.Tensor, v geom.Vec3) geom.Vec3 {
	d, p := &t.Diagonal, &t.Products
	return geom.Vec3{
		X: float64(d.X*v.X) + float64(p.Z*v.Y) + float64(p.Y*v.Z),
		Y: float64(p.Z*v.X) + float64(d.Y*v.Y) + float64(p.X*v.Z),
		Z: float64(p.Y*v.X) + float64(p.X*v.Y) + float64(d.Z*v.Z),
	}
}

// rotation returns the turn about a vector by its length.
func rotation(v geom.Vec3) geom.Quat {
	const small = 0.01 // rad², below which the series is good to 1e-11
	square := v.Dot(v)
	if square > small {
		angle := math.Sqrt(square)
		return geom.AxisAngle(v.Scale(1/angle), angle)
	}
	v = v.Scale(0.5 - float64(square*(1.0/48-square/3840)))
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: math.Sqrt(1 - v.Dot(v))}
}

// tumble returns a free body's spin a time later, both in its own axes. The implicit
// midpoint rule on Euler's equations keeps its energy and the size of its momentum.
func tumble(spin geom.Vec3, inertia, inverse *mass.Tensor, time float64) geom.Vec3 {
	const stride = 0.25 // rad, within which iterating converges fast
	steps := 1 + int(geom.Int32(spin.Len()*time/stride))
	half := time / float64(2*steps)
	energy := spin.Dot(apply(inertia, spin))
	for range steps {
		middle := spin
		for range 4 {
			middle = spin.Add(apply(inverse, apply(inertia, middle).Cross(middle)).Scale(half))
		}
		spin = middle.Add(middle.Sub(spin))
	}
	if now := spin.Dot(apply(inertia, spin)); now > 0 {
		spin = spin.Scale(math.Sqrt(energy / now)) // what the iteration left undone must not add up
	}
	return spin
}
