package shape

import "github.com/jostle/jostle/components/geom"

// NearestWeights returns how much of each corner makes up the point of a triangle
// that is nearest to p. A weight is exactly 0 if that point is on the opposite side.
func NearestWeights(p, a, b, c geom.Vec3) geom.Vec3 {
	ab, ac, ap := b.Sub(a), c.Sub(a), p.Sub(a)
	bb, bc, cc, pb, pc := ab.Dot(ab), ab.Dot(ac), ac.Dot(ac), ap.Dot(ab), ap.Dot(ac)
	area := float64(bb*cc) - float64(bc*bc)
	toB, toC := float64(cc*pb)-float64(bc*pc), float64(bb*pc)-float64(bc*pb)
	if toB > 0 && toC > 0 && toB+toC < area {
		return geom.Vec3{X: area - toB - toC, Y: toB, Z: toC}.Scale(1 / area)
	}
	// Each side's nearest point, with the square of its distance less that of a.
	onAB, byAB := along(pb, bb)
	onAC, byAC := along(pc, cc)
	onBC, byBC := along(pc-pb-bc+bb, bb-bc-bc+cc)
	switch byBC += bb - pb - pb; {
	case byAB <= byAC && byAB <= byBC:
		return geom.Vec3{X: 1 - onAB, Y: onAB}
	case byAC <= byBC:
		return geom.Vec3{X: 1 - onAC, Z: onAC}
	}
	return geom.Vec3{Y: 1 - onBC, Z: onBC}
}

// along returns the share of a segment at which it is nearest to a point, given their
// product and its square, and how much that lessens the square of the distance.
func along(toward, square float64) (share, change float64) {
	switch {
	case toward <= 0:
		return 0, 0
	case toward >= square:
		return 1, square - toward - toward
	}
	share = toward / square
	return share, float64(-share * toward)
}

// NearestShares returns how far along the segments ab and cd they are nearest to each other.
func NearestShares(a, b, c, d geom.Vec3) (s, t float64) {
	const parallel = 1e-9
	u, v, apart := b.Sub(a), d.Sub(c), c.Sub(a)
	uu, uv, vv, au, av := u.Dot(u), u.Dot(v), v.Dot(v), apart.Dot(u), apart.Dot(v)
	s = 0.5
	if skew := float64(uu*vv) - float64(uv*uv); skew > parallel*uu*vv {
		s, _ = along(float64(au*vv)-float64(av*uv), skew)
	}
	t, _ = along(float64(s*uv)-av, vv)
	s, _ = along(float64(t*uv)+au, uu)
	return s, t
}

// Blend returns the point of a triangle that has some weights.
func Blend(weights, a, b, c geom.Vec3) geom.Vec3 {
	return a.Add(b.Sub(a).Scale(weights.Y)).Add(c.Sub(a).Scale(weights.Z))
}

// Weights returns how much of each corner makes up a point of a triangle, which may have no area.
func Weights(p, a, b, c geom.Vec3) geom.Vec3 {
	area := AreaVector(a, b, c)
	if square := area.Dot(area); square > 0 {
		u, v := b.Sub(p).Cross(c.Sub(p)).Dot(area)/square, c.Sub(p).Cross(a.Sub(p)).Dot(area)/square
		return geom.Vec3{X: u, Y: v, Z: 1 - u - v}
	}
	if a == b {
		return geom.Vec3{X: 1}
	}
	along := geom.Clamp(p.Sub(a).Dot(b.Sub(a))/squareDistance(a, b), 0, 1)
	return geom.Vec3{X: 1 - along, Y: along}
}
