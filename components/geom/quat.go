package geom

import "math"

// Quat is a rotation as a unit quaternion. No rotation is Quat{W: 1}.
type Quat struct{ X, Y, Z, W float64 }

// AxisAngle returns the right-handed rotation about a unit axis.
func AxisAngle(axis Vec3, angle float64) Quat {
	sin, cos := SinCos(angle / 2)
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Euler returns the rotation about X, then Y, then Z by the given angles.
func Euler(angles Vec3) Quat {
	x, y, z := AxisAngle(Vec3{X: 1}, angles.X), AxisAngle(Vec3{Y: 1}, angles.Y), AxisAngle(Vec3{Z: 1}, angles.Z)
	return z.Mul(y).Mul(x)
}

func (q Quat) axis() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	a, b := q.axis(), r.axis()
	v := b.Scale(q.W).Add(a.Scale(r.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, float64(q.W*r.W) - a.Dot(b)}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	twice := q.axis().Cross(v).Scale(2)
	return v.Add(twice.Scale(q.W)).Add(q.axis().Cross(twice))
}

// Forward returns where q turns +Z, the way that an entity faces.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: 1}) }

// Unit returns q at length 1, which undoes the drift of many products.
func (q Quat) Unit() Quat {
	scale := 1 / math.Sqrt(q.axis().Dot(q.axis())+float64(q.W*q.W))
	v := q.axis().Scale(scale)
	return Quat{v.X, v.Y, v.Z, float64(q.W * scale)}
}

// Between returns the least rotation that takes one unit vector to another.
func Between(from, to Vec3) Quat {
	axis, w := from.Cross(to), 1+from.Dot(to)
	if w < 1e-12 {
		axis, w = from.Perp(), 0
	}
	return Quat{axis.X, axis.Y, axis.Z, w}.Unit()
}
