package geom

import "math"

// Vec2 is a point or a direction in the ground plan.
type Vec2 struct{ X, Z float64 }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec2) Scale(s float64) Vec2 { return Vec2{float64(a.X * s), float64(a.Z * s)} }

// Dot returns the scalar product.
func (a Vec2) Dot(b Vec2) float64 { return float64(a.X*b.X) + float64(a.Z*b.Z) }

// Cross returns a.Perp().Dot(b): positive when b lies on the side of a that +Z does of +X.
func (a Vec2) Cross(b Vec2) float64 { return float64(a.X*b.Z) - float64(a.Z*b.X) }

// Perp returns a turned by the quarter turn that takes +X to +Z.
func (a Vec2) Perp() Vec2 { return Vec2{-a.Z, a.X} }

// Turn returns a turned by an angle, in the sense of Perp.
func (a Vec2) Turn(angle float64) Vec2 {
	sin, cos := SinCos(angle)
	return a.Scale(cos).Add(a.Perp().Scale(sin))
}

// Len returns the length.
func (a Vec2) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1, or zero if its length is zero or not finite.
func (a Vec2) Unit() Vec2 {
	if length := a.Len(); length > 0 && length <= math.MaxFloat64 {
		return a.Scale(1 / length)
	}
	return Vec2{}
}

// Limit returns a, shortened if it is longer than most.
func (a Vec2) Limit(most float64) Vec2 {
	if square := a.Dot(a); square > most*most {
		return a.Scale(most / math.Sqrt(square))
	}
	return a
}

// Lerp returns a at t = 0, b at t = 1, and the line through them elsewhere.
func (a Vec2) Lerp(b Vec2, t float64) Vec2 { return a.Add(b.Sub(a).Scale(t)) }

// At returns a in space, at height y.
func (a Vec2) At(y float64) Vec3 { return Vec3{a.X, y, a.Z} }
