package sparse

import "github.com/jostle/jostle/components/geom"

// Mat is a 3 by 3 matrix, by rows.
type Mat [3]geom.Vec3

// Uniform returns the matrix that scales by a number.
func Uniform(x float64) Mat { return Mat{{X: x}, {Y: x}, {Z: x}} }

// Axial returns the matrix that scales by one number along a unit axis, and by another across it.
func Axial(axis geom.Vec3, along, across float64) Mat {
	more := axis.Scale(along - across)
	m := Mat{more.Scale(axis.X), more.Scale(axis.Y), more.Scale(axis.Z)}
	m[0].X, m[1].Y, m[2].Z = m[0].X+across, m[1].Y+across, m[2].Z+across
	return m
}

// Crossing returns the matrix that takes x to v × x.
func Crossing(v geom.Vec3) Mat { return Mat{{Y: -v.Z, Z: v.Y}, {X: v.Z, Z: -v.X}, {X: -v.Y, Y: v.X}} }

// Apply returns m·v.
func (m *Mat) Apply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: m[0].Dot(v), Y: m[1].Dot(v), Z: m[2].Dot(v)}
}

// mix returns mᵀ·v.
func (m *Mat) mix(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: float64(m[0].X*v.X) + float64(m[1].X*v.Y) + float64(m[2].X*v.Z),
		Y: float64(m[0].Y*v.X) + float64(m[1].Y*v.Y) + float64(m[2].Y*v.Z),
		Z: float64(m[0].Z*v.X) + float64(m[1].Z*v.Y) + float64(m[2].Z*v.Z),
	}
}

// Add adds a multiple of another.
func (m *Mat) Add(more *Mat, times float64) {
	for i := range m {
		m[i] = m[i].Add(more[i].Scale(times))
	}
}

func (m *Mat) transposed() Mat {
	return Mat{{X: m[0].X, Y: m[1].X, Z: m[2].X}, {X: m[0].Y, Y: m[1].Y, Z: m[2].Y}, {X: m[0].Z, Y: m[1].Z, Z: m[2].Z}}
}

// factors is a symmetric matrix as L·D·Lᵀ. Unlike an inverse by cofactors, they
// stay exact when it is many million times stiffer one way than another.
type factors struct{ yx, zx, zy, perX, perY, perZ float64 }

func (m *Mat) factor() (f factors) {
	f.perX = 1 / m[0].X
	f.yx, f.zx = float64(m[1].X*f.perX), float64(m[2].X*f.perX)
	f.perY = 1 / (m[1].Y - float64(f.yx*m[1].X))
	zy := m[2].Y - float64(f.zx*m[1].X)
	f.zy = float64(zy * f.perY)
	f.perZ = 1 / (m[2].Z - float64(f.zx*m[2].X) - float64(f.zy*zy))
	return f
}

func (f *factors) solve(v geom.Vec3) (x geom.Vec3) {
	v.Y -= float64(f.yx * v.X)
	x.Z = float64((v.Z - float64(f.zx*v.X) - float64(f.zy*v.Y)) * f.perZ)
	x.Y = float64(v.Y*f.perY) - float64(f.zy*x.Z)
	x.X = float64(v.X*f.perX) - float64(f.yx*x.Y) - float64(f.zx*x.Z)
	return x
}
