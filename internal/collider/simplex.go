package collider

import "github.com/jostle/jostle/components/geom"

// simplex is up to four points of the difference of two cores, B − A, as in the
// distance algorithm of Gilbert, Johnson and Keerthi (1988).
type simplex struct {
	points [4]geom.Vec3
	onB    [4]geom.Vec3 // the point of B that each came from
	count  int
}

// blend is a point of a simplex, as weights on its corners.
type blend struct {
	at      geom.Vec3
	weights [4]float64
}

// add takes in a point, finds where the simplex is nearest the origin, and drops
// the corners that play no part in that. It fails if the origin is inside.
func (s *simplex) add(point, onB geom.Vec3) (nearest, nearestOnB geom.Vec3, ok bool) {
	s.points[s.count], s.onB[s.count] = point, onB
	var b blend
	switch s.count { // the answer must use the new point, so no other features are tried
	case 0:
		b.at, b.weights[0] = point, 1
	case 1:
		s.onEdge(&b, 1, 0)
	case 2:
		s.onTriangle(&b, 2, 0, 1)
	default:
		if !s.onTetrahedron(&b) {
			return nearest, nearestOnB, false
		}
	}
	kept := 0
	for i := range s.count + 1 {
		if b.weights[i] > 0 {
			nearestOnB = nearestOnB.Add(s.onB[i].Scale(b.weights[i]))
			s.points[kept], s.onB[kept] = s.points[i], s.onB[i]
			kept++
		}
	}
	s.count = kept
	return b.at, nearestOnB, true
}

func (s *simplex) onEdge(out *blend, i, j int) {
	from, along := s.points[i], s.points[j].Sub(s.points[i])
	t := 0.0
	if toward, length := -from.Dot(along), square(along); toward >= length {
		t = 1
	} else if toward > 0 {
		t = toward / length
	}
	*out = blend{at: from.Add(along.Scale(t))}
	out.weights[i], out.weights[j] = 1-t, t
}

func (s *simplex) onTriangle(out *blend, i, j, k int) {
	a := s.points[i]
	ab, ac := s.points[j].Sub(a), s.points[k].Sub(a)
	normal := ab.Cross(ac)
	area, toB, toC := square(normal), normal.Dot(ac.Cross(a)), normal.Dot(a.Cross(ab))
	if toB > 0 && toC > 0 && toB+toC < area {
		per := 1 / area
		*out = blend{at: normal.Scale(normal.Dot(a) * per)}
		out.weights[i], out.weights[j], out.weights[k] = (area-toB-toC)*per, toB*per, toC*per
		return
	}
	var other blend
	s.onEdge(out, i, j)
	if s.onEdge(&other, i, k); square(other.at) < square(out.at) {
		*out = other
	}
}

func (s *simplex) onTetrahedron(out *blend) (outside bool) {
	tip := s.points[3]
	edges := [3]geom.Vec3{s.points[0].Sub(tip), s.points[1].Sub(tip), s.points[2].Sub(tip)}
	volume := edges[0].Cross(edges[1]).Dot(edges[2])
	for i, j := range [3]int{1, 2, 0} {
		if edges[i].Cross(edges[j]).Dot(tip)*volume < 0 {
			continue // the origin is on the inner side of this face
		}
		var b blend
		if s.onTriangle(&b, 3, i, j); !outside || square(b.at) < square(out.at) {
			*out, outside = b, true
		}
	}
	return outside
}
