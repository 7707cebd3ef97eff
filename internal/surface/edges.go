package surface

import (
	"cmp"
	"iter"
	"slices"
)

// side is one polygon's use of an edge.
type side struct {
	low, high int32 // the edge's vertices
	polygon   int32
	corner    int32 // where in the polygon it starts
	rising    bool  // it runs from low to high
}

// mostAtAnEdge is how many of the others at an edge each polygon is joined to.
// Without it, a fan of thousands about one edge would cost their square.
const mostAtAnEdge = 8

// edges yields the sides of each edge, of n polygons over so many vertices.
func edges(vertices, n int, polygon func(int) []int32) iter.Seq[[]side] {
	each := func(visit func(side)) {
		for p := range n {
			corners := polygon(p)
			for i, from := range corners {
				to := corners[(i+1)%len(corners)]
				visit(side{min(from, to), max(from, to), int32(p), int32(i), from < to})
			}
		}
	}
	return func(yield func([]side) bool) {
		// A counting sort by the lower vertex leaves only a few sides to compare at each.
		ends := make([]int, vertices+1)
		each(func(s side) { ends[s.low+1]++ })
		for v := range vertices {
			ends[v+1] += ends[v]
		}
		sides := make([]side, ends[vertices])
		each(func(s side) {
			sides[ends[s.low]] = s
			ends[s.low]++
		})
		start := 0
		for _, end := range ends[:vertices] {
			atVertex := sides[start:end]
			slices.SortStableFunc(atVertex, func(a, b side) int { return cmp.Compare(a.high, b.high) })
			for start = end; len(atVertex) > 0; {
				n := 1
				for n < len(atVertex) && atVertex[n].high == atVertex[0].high {
					n++
				}
				if !yield(atVertex[:n]) {
					return
				}
				atVertex = atVertex[n:]
			}
		}
	}
}

// others yields the sides that one of an edge's is joined to. The joining is mutual.
func others(sides []side, i int) iter.Seq[side] {
	return func(yield func(side) bool) {
		n := len(sides)
		for step := 1; step < n; step++ {
			if step > mostAtAnEdge/2 {
				step = max(step, n-mostAtAnEdge/2)
			}
			if !yield(sides[(i+step)%n]) {
				return
			}
		}
	}
}

func (s *Surface) faceEdges() iter.Seq[[]side] {
	return edges(len(s.vertices), len(s.faces), func(f int) []int32 { return s.faces[f] })
}

// orient winds the faces of each part alike, as most of them were. It is a
// union-find in which each face knows whether it is wound against its parent.
func (s *Surface) orient() {
	parent, against := make([]int32, len(s.faces)), make([]bool, len(s.faces))
	for f := range parent {
		parent[f] = int32(f)
	}
	find := func(f int32) (root int32, turned bool) {
		for parent[f] != f {
			up := parent[f]
			parent[f], against[f] = parent[up], against[f] != against[up]
			f, turned = parent[f], turned != against[f]
		}
		return f, turned
	}
	for sides := range s.faceEdges() {
		if len(sides) != 2 {
			continue
		}
		a, aTurned := find(sides[0].polygon)
		b, bTurned := find(sides[1].polygon)
		if a != b {
			parent[max(a, b)], against[max(a, b)] = min(a, b), aTurned != bTurned != (sides[0].rising == sides[1].rising)
		}
	}
	majority := make([]int, len(s.faces)) // by root: those wound against it, less the rest
	for f := range s.faces {
		if root, turned := find(int32(f)); turned {
			majority[root]++
		} else {
			majority[root]--
		}
	}
	for f, face := range s.faces {
		if root, turned := find(int32(f)); face != nil && turned != (majority[root] > 0) {
			slices.Reverse(face[1:]) // the first corner stays, and so does the fan from it
		}
	}
}
