package geom

import "math"

// Box is an axis-aligned bounding box. It is empty when Min exceeds Max.
type Box struct{ Min, Max Vec3 }

// Bound returns the least box round the points. With none it is empty.
func Bound(points ...Vec3) Box {
	inf := math.Inf(1)
	box := Box{Vec3{inf, inf, inf}, Vec3{-inf, -inf, -inf}}
	for _, p := range points {
		box = box.Union(Box{p, p})
	}
	return box
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// Union returns the least box round both.
func (b Box) Union(c Box) Box {
	return Box{
		Vec3{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec3{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Grow returns the box with a margin on every side.
func (b Box) Grow(margin float64) Box {
	m := Vec3{margin, margin, margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Centre returns the middle of the box.
func (b Box) Centre() Vec3 { return b.Min.Lerp(b.Max, 0.5) }

// Size returns the lengths of its sides.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Contains reports whether p is inside the box or on it.
func (b Box) Contains(p Vec3) bool { return b.Overlaps(Box{p, p}) }

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Closest returns the point of the solid box that is nearest to p.
func (b Box) Closest(p Vec3) Vec3 {
	return Vec3{Clamp(p.X, b.Min.X, b.Max.X), Clamp(p.Y, b.Min.Y, b.Max.Y), Clamp(p.Z, b.Min.Z, b.Max.Z)}
}
