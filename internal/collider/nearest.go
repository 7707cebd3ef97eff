package collider

import "github.com/jostle/jostle/components/geom"

// Nearest returns the distance from the segment ab to the shape, if that is within
// reach, and a normal that points away from the shape. The distance is negative
// inside. Parts that are gone do not count. Many goroutines may call it at once.
func (s *Shape) Nearest(a, b geom.Vec3, reach float64, gone []bool) (distance float64, normal geom.Vec3, found bool) {
	segment := convex{few: [3]geom.Vec3{a, b}, count: 2, centre: a.Lerp(b, 0.5)}
	distance = reach
	try := func(piece *convex) {
		c := couple{a: piece, b: &segment, turn: BasisOf(geom.Quat{W: 1}), margin: distance}
		if p, near := c.separate(c.guess(), false); near {
			distance, normal, found = p.gap, p.normal, true
		}
	}
	if s.tree == nil {
		try(&s.convex)
	} else {
		s.tree.Search(geom.Bound(a, b).Grow(max(reach, 0)), func(part int32) {
			if s.mesh != nil {
				piece := s.mesh.bare(part)
				try(&piece)
			} else if !isGone(gone, part) {
				try(&s.parts[part].convex)
			}
		})
	}
	if !found {
		return 0, normal, false
	}
	return distance, normal, true
}
