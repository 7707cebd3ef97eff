package f32

import "github.com/jostle/jostle/components/geom"

// Vec is a vector in one lane. Its products are rounded before they are summed, so no target fuses them.
type Vec struct{ X, Y, Z float32 }

// Narrow rounds a vector, which should be an offset from somewhere near.
func Narrow(v geom.Vec3) Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// Wide is the exact reverse of Narrow.
func (a Vec) Wide() geom.Vec3 { return geom.Vec3{X: float64(a.X), Y: float64(a.Y), Z: float64(a.Z)} }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) Sub(b Vec) Vec       { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) Scale(s float32) Vec { return Vec{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)} }
func (a Vec) Dot(b Vec) float32   { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

func (a Vec) Cross(b Vec) Vec {
	return Vec{float32(a.Y*b.Z) - float32(a.Z*b.Y), float32(a.Z*b.X) - float32(a.X*b.Z), float32(a.X*b.Y) - float32(a.Y*b.X)}
}

// Plus returns a + b·s.
func (a Vec) Plus(b Vec, s float32) Vec {
	return Vec{a.X + float32(b.X*s), a.Y + float32(b.Y*s), a.Z + float32(b.Z*s)}
}

// Minus returns a − b·s.
func (a Vec) Minus(b Vec, s float32) Vec {
	return Vec{a.X - float32(b.X*s), a.Y - float32(b.Y*s), a.Z - float32(b.Z*s)}
}
