package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// axes are three directions at right angles, as of one who looks along -back.
type axes struct{ right, up, back geom.Vec3 }

// lookingFrom returns level axes whose back has the given bearing, from +Z
// toward +X, and elevation.
func lookingFrom(bearing, elevation float64) axes {
	sin, cos := math.Sincos(bearing)
	right := geom.Vec3{X: cos, Z: -sin}
	back := geom.Vec2{X: sin, Z: cos}.Scale(math.Cos(elevation)).At(math.Sin(elevation))
	return axes{right, back.Cross(right), back}
}

// turnedBy returns where a rotation takes X, Y and Z. The zero quaternion, and
// one that is not finite, turn nothing.
func turnedBy(q geom.Quat) axes {
	if !geom.Finite(q.X + q.Y + q.Z + q.W) {
		q = geom.Quat{W: 1}
	}
	up, back := q.Rotate(vertical), q.Forward()
	return axes{up.Cross(back), up, back}
}

// local returns the components of v along the axes.
func (a *axes) local(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: a.right.Dot(v), Y: a.up.Dot(v), Z: a.back.Dot(v)}
}

// world is the inverse of local.
func (a *axes) world(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: a.right.X*v.X + a.up.X*v.Y + a.back.X*v.Z,
		Y: a.right.Y*v.X + a.up.Y*v.Y + a.back.Y*v.Z,
		Z: a.right.Z*v.X + a.up.Z*v.Y + a.back.Z*v.Z,
	}
}
