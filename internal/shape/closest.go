package shape

import "github.com/jostle/jostle/components/geom"

// nearSearch is a search for the point nearest to p.
type nearSearch struct {
	p, best geom.Vec3
	square  float64 // of the distance to beat
	found   bool

	trying, chosen int32 // places in the tree's triangles
}

// closest returns the nearest point within reach, or p itself if there is none.
func (t *tree) closest(p geom.Vec3, reach float64) (nearest geom.Vec3, found bool) {
	s := nearSearch{p: p, best: p, square: reach * reach}
	s.visit(t, &t.nodes[0])
	return s.best, s.found
}

func (s *nearSearch) visit(t *tree, n *node) {
	if n.count != branch {
		for i, v := range t.leaf(n) {
			s.trying = n.first + int32(i)
			s.tryTriangle(t.vertices[v[0]], t.vertices[v[1]], t.vertices[v[2]])
		}
		return
	}
	near, far := &t.nodes[n.first], &t.nodes[n.first+1]
	toNear, toFar := squareDistance(s.p, near.box.Closest(s.p)), squareDistance(s.p, far.box.Closest(s.p))
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < s.square {
		s.visit(t, near)
	}
	if toFar < s.square {
		s.visit(t, far)
	}
}

// tryTriangle tries the sides that p is beyond, or else the foot of p on the plane.
// With no area the normal is zero, and p counts as beyond all three.
func (s *nearSearch) tryTriangle(a, b, c geom.Vec3) {
	normal := AreaVector(a, b, c)
	height, normalSquare := s.p.Sub(a).Dot(normal), normal.Dot(normal)
	if height*height > s.square*normalSquare {
		return
	}
	beyondAB, beyondBC, beyondCA := s.trySide(a, b, normal), s.trySide(b, c, normal), s.trySide(c, a, normal)
	if !beyondAB && !beyondBC && !beyondCA {
		s.try(s.p.Sub(normal.Scale(height / normalSquare)))
	}
}

func (s *nearSearch) trySide(a, b, normal geom.Vec3) (beyond bool) {
	side, offset := b.Sub(a), s.p.Sub(a)
	if side.Cross(offset).Dot(normal) > 0 {
		return false
	}
	switch along, square := offset.Dot(side), side.Dot(side); {
	case along <= 0:
		s.try(a)
	case along >= square:
		s.try(b)
	default:
		s.try(a.Add(side.Scale(along / square)))
	}
	return true
}

func (s *nearSearch) try(q geom.Vec3) {
	if square := squareDistance(s.p, q); square <= s.square {
		s.best, s.square, s.found, s.chosen = q, square, true, s.trying
	}
}
