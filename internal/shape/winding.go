package shape

import "github.com/jostle/jostle/components/geom"

// winding sums the faces straight above p: 1 for each that faces down and -1 for
// each that faces up. Outside a closed surface they cancel.
func (t *tree) winding(index int32, p geom.Vec3) (sum int) {
	n := &t.nodes[index]
	if box := &n.box; p.X < box.Min.X || p.X > box.Max.X || p.Z < box.Min.Z || p.Z > box.Max.Z || p.Y > box.Max.Y {
		return 0
	}
	if n.count == branch {
		return t.winding(n.first, p) + t.winding(n.first+1, p)
	}
	for _, v := range t.leaf(n) {
		sum += overhead(t.vertices[v[0]].Sub(p), t.vertices[v[1]].Sub(p), t.vertices[v[2]].Sub(p))
	}
	return sum
}

// overhead returns how a triangle winds round the Y axis above the origin.
func overhead(a, b, c geom.Vec3) int {
	u, v, w := b.Flat().Cross(c.Flat()), c.Flat().Cross(a.Flat()), a.Flat().Cross(b.Flat())
	turns := crossing(b, c, u) + crossing(c, a, v) + crossing(a, b, w)
	if turns == 0 || weightedHeight(a, b, c, u, v, w) < 0 {
		return 0
	}
	return turns
}

// crossing returns the sense in which a side crosses the +X axis, seen from above
// (Sunday 2001). Reversing the side negates it exactly, so a point under an edge
// or a vertex is counted in just one of the triangles that meet there.
func crossing(from, to geom.Vec3, cross float64) int {
	switch {
	case from.Z <= 0 && to.Z > 0 && cross > 0:
		return 1
	case to.Z <= 0 && from.Z > 0 && cross < 0:
		return -1
	}
	return 0
}
