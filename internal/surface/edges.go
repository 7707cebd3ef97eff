package surface

import (
	"cmp"
	"iter"
	"slices"

	"github.com/jostle/jostle/internal/bucket"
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
	each := func(put func(int, side)) {
		for p := range n {
			corners := polygon(p)
			for i, from := range corners {
				to := corners[(i+1)%len(corners)]
				put(int(min(from, to)), side{min(from, to), max(from, to), int32(p), int32(i), from < to})
			}
		}
	}
	return func(yield func([]side) bool) {
		// A counting sort by the lower vertex leaves only a few sides to compare at each.
		var sides bucket.Lists[side]
		sides.Fill(vertices, each)
		for vertex := range vertices {
			atVertex := sides.Of(vertex)
			slices.SortStableFunc(atVertex, func(a, b side) int { return cmp.Compare(a.high, b.high) })
			for len(atVertex) > 0 {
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
