package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Basis is a rotation as the rows of its matrix, which turn a vector in half
// the time that a quaternion does.
type Basis struct{ X, Y, Z geom.Vec3 }

// BasisOf returns a rotation's matrix.
func BasisOf(q geom.Quat) Basis {
	v := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	twice := v.Add(v)
	square, w := twice.Mul(v), twice.Scale(q.W)
	yz, zx, xy := float64(twice.Y*v.Z), float64(twice.Z*v.X), float64(twice.X*v.Y)
	return Basis{
		geom.Vec3{X: 1 - square.Y - square.Z, Y: xy - w.Z, Z: zx + w.Y},
		geom.Vec3{X: xy + w.Z, Y: 1 - square.Z - square.X, Z: yz - w.X},
		geom.Vec3{X: zx - w.Y, Y: yz + w.X, Z: 1 - square.X - square.Y},
	}
}

// Apply returns v turned.
func (b *Basis) Apply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: b.X.Dot(v), Y: b.Y.Dot(v), Z: b.Z.Dot(v)}
}

// Undo returns v turned back.
func (b *Basis) Undo(v geom.Vec3) geom.Vec3 {
	return b.X.Scale(v.X).Add(b.Y.Scale(v.Y)).Add(b.Z.Scale(v.Z))
}

// bound returns the least box round a box that is turned.
func (b *Basis) bound(box geom.Box) geom.Box {
	centre, half := b.Apply(box.Centre()), box.Size().Scale(0.5)
	half = geom.Vec3{X: abs(b.X).Dot(half), Y: abs(b.Y).Dot(half), Z: abs(b.Z).Dot(half)}
	return geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}
}

// nowhere is the empty box.
var nowhere = geom.Bound()

// Swept returns the box that a box passes through as it travels.
func Swept(box geom.Box, travel geom.Vec3) geom.Box {
	return geom.Box{Min: box.Min.Add(lesser(travel, geom.Vec3{})), Max: box.Max.Add(greater(travel, geom.Vec3{}))}
}

func abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}

func lesser(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)}
}

func greater(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}
}

func opposite(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: -v.X, Y: -v.Y, Z: -v.Z} }

func square(v geom.Vec3) float64 { return v.Dot(v) }
