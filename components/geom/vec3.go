package geom

import "math"

// Vec3 is a point or a direction. It converts freely to and from gonum's r3.Vec.
type Vec3 struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)}
}

// Mul returns the product of a and b, axis by axis.
func (a Vec3) Mul(b Vec3) Vec3 {
	return Vec3{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)}
}

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the right-handed vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1, or zero if its length is zero or not finite.
func (a Vec3) Unit() Vec3 {
	if length := a.Len(); length > 0 && length <= math.MaxFloat64 {
		return a.Scale(1 / length)
	}
	return Vec3{}
}

// Lerp returns a at t = 0, b at t = 1, and the line through them elsewhere.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.Add(b.Sub(a).Scale(t)) }

// Finite reports whether no axis is infinite or NaN.
func (a Vec3) Finite() bool { return Finite(a.X) && Finite(a.Y) && Finite(a.Z) }

// Flat returns a as seen from above.
func (a Vec3) Flat() Vec2 { return Vec2{a.X, a.Z} }

// Across returns what is left of a in the plane of a unit normal.
func (a Vec3) Across(normal Vec3) Vec3 { return a.Sub(normal.Scale(a.Dot(normal))) }

// Perp returns some unit vector at right angles to a.
func (a Vec3) Perp() Vec3 {
	if math.Abs(a.X) < math.Abs(a.Z) {
		return Vec3{Y: a.Z, Z: -a.Y}.Unit()
	}
	return Vec3{X: a.Y, Y: -a.X}.Unit()
}

// Limit returns a, shortened if it is longer than most.
func (a Vec3) Limit(most float64) Vec3 {
	if square := a.Dot(a); square > most*most {
		return a.Scale(most / math.Sqrt(square))
	}
	return a
}
