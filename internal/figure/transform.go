package figure

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Transform is a scaling, then a rotation, then a move.
type Transform struct {
	geom.Pose
	Scale geom.Vec3
}

var unscaled = geom.Vec3{X: 1, Y: 1, Z: 1}

// Rigid returns a transform that does not scale.
func Rigid(at geom.Vec3, turn geom.Quat) Transform {
	return Transform{geom.Pose{At: at, Turn: turn}, unscaled}
}

// Apply returns where a point of the transform's own frame is.
func (t *Transform) Apply(p geom.Vec3) geom.Vec3 { return t.Pose.Apply(p.Mul(t.Scale)) }

// Carry returns where a child is that is given in t's frame. Scales multiply
// axis by axis: a squashed bone squashes its children, and never shears them.
func (t *Transform) Carry(child *Transform) Transform {
	return Transform{geom.Pose{At: t.Apply(child.At), Turn: t.Turn.Mul(child.Turn)}, t.Scale.Mul(child.Scale)}
}

// Matrix returns the same transform as a matrix.
func (t *Transform) Matrix() Matrix {
	q := t.Turn
	v := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	twice := v.Scale(2)
	x, y, z, w := twice.Scale(q.X), twice.Scale(q.Y), twice.Scale(q.Z), twice.Scale(q.W)
	return Matrix{
		X:  geom.Vec3{X: 1 - y.Y - z.Z, Y: x.Y + w.Z, Z: x.Z - w.Y}.Scale(t.Scale.X),
		Y:  geom.Vec3{X: x.Y - w.Z, Y: 1 - x.X - z.Z, Z: y.Z + w.X}.Scale(t.Scale.Y),
		Z:  geom.Vec3{X: x.Z + w.Y, Y: y.Z - w.X, Z: 1 - x.X - y.Y}.Scale(t.Scale.Z),
		At: t.At,
	}
}

// Slerp turns from a to b by the shorter way, at an even rate.
func Slerp(a, b geom.Quat, share float64) geom.Quat {
	cos := float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) + float64(a.W*b.W)
	from, to := 1-share, share
	// Up to 20° apart, the chord is within 0.01° of the arc.
	if near := math.Abs(cos); near < 0.985 {
		angle := geom.Acos(near)
		from, to = geom.Sin(float64(from*angle)), geom.Sin(float64(to*angle))
	}
	if cos < 0 {
		to = -to
	}
	mix := func(a, b float64) float64 { return float64(a*from) + float64(b*to) }
	return geom.Quat{X: mix(a.X, b.X), Y: mix(a.Y, b.Y), Z: mix(a.Z, b.Z), W: mix(a.W, b.W)}.Unit()
}
