package figure

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Matrix is an affine map, as where it takes the three axes and the origin.
type Matrix struct{ X, Y, Z, At geom.Vec3 }

// Shift returns the matrix that only moves.
func Shift(by geom.Vec3) Matrix {
	return Matrix{geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}, by}
}

// Direct returns where a direction goes.
func (m *Matrix) Direct(v geom.Vec3) geom.Vec3 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y)).Add(m.Z.Scale(v.Z))
}

// Apply returns where a point goes.
func (m *Matrix) Apply(p geom.Vec3) geom.Vec3 { return m.Direct(p).Add(m.At) }

// Normal returns where the normal of a surface goes, at length 1.
func (m *Matrix) Normal(n geom.Vec3) geom.Vec3 {
	cofactors := Matrix{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}
	return cofactors.Direct(n).Scale(math.Copysign(1, m.X.Dot(cofactors.X))).Unit()
}

// Mul returns the map n followed by m.
func (m *Matrix) Mul(n *Matrix) Matrix {
	return Matrix{m.Direct(n.X), m.Direct(n.Y), m.Direct(n.Z), m.Apply(n.At)}
}

// Det is how much the map multiplies volumes. It is negative for a mirror.
func (m *Matrix) Det() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Inverse returns the map that undoes m. It is not finite if m flattens space.
func (m *Matrix) Inverse() Matrix {
	scale := 1 / m.Det()
	x, y, z := m.Y.Cross(m.Z).Scale(scale), m.Z.Cross(m.X).Scale(scale), m.X.Cross(m.Y).Scale(scale)
	n := Matrix{X: geom.Vec3{X: x.X, Y: y.X, Z: z.X}, Y: geom.Vec3{X: x.Y, Y: y.Y, Z: z.Y}, Z: geom.Vec3{X: x.Z, Y: y.Z, Z: z.Z}}
	n.At = n.Direct(m.At).Scale(-1)
	return n
}

// Finite reports whether no number of it is infinite or NaN.
func (m *Matrix) Finite() bool { return m.X.Finite() && m.Y.Finite() && m.Z.Finite() && m.At.Finite() }

// Transform splits a matrix that has no shear. A mirror becomes a negative scale along X.
func (m *Matrix) Transform() Transform {
	scale := geom.Vec3{X: math.Copysign(m.X.Len(), m.Det()), Y: m.Y.Len(), Z: m.Z.Len()}
	x, y := m.X.Unit().Scale(math.Copysign(1, scale.X)), m.Y.Unit()
	if x == (geom.Vec3{}) {
		x = y.Cross(m.Z).Unit()
	} else if y == (geom.Vec3{}) {
		y = m.Z.Cross(x).Unit()
	}
	turn := geom.Quat{W: 1}
	if x != (geom.Vec3{}) && y != (geom.Vec3{}) {
		turn = geom.Between(geom.Vec3{X: 1}, x)
		seen := turn.Inverse().Rotate(y)
		turn = turn.Mul(geom.AxisAngle(geom.Vec3{X: 1}, geom.Atan2(seen.Z, seen.Y)))
	}
	return Transform{geom.Pose{At: m.At, Turn: turn}, scale}
}
