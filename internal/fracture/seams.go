package fracture

import (
	"cmp"
	"iter"
	"slices"
)

// side is one face's use of the edge between two vertices.
type side struct {
	low, high, face int32
	falls           int32 // 1 if the face runs from high to low, or else 0
}

// seams yields the sides that meet at each edge, the rising ones first.
func seams(faces [][]int32) iter.Seq[[]side] {
	var sides []side
	for f, face := range faces {
		for i, from := range face {
			if to := face[(i+1)%len(face)]; from < to {
				sides = append(sides, side{from, to, int32(f), 0})
			} else if to < from {
				sides = append(sides, side{to, from, int32(f), 1})
			}
		}
	}
	slices.SortFunc(sides, func(a, b side) int {
		if p, q := pairOf(a.low, a.high), pairOf(b.low, b.high); p != q {
			return cmp.Compare(p, q)
		}
		return cmp.Compare(pairOf(a.falls, a.face), pairOf(b.falls, b.face))
	})
	return runs(sides, func(a, b side) bool { return a.low == b.low && a.high == b.high })
}

// bySense parts a seam. Where a surface is closed, the parts are equally long.
func bySense(seam []side) (rising, falling []side) {
	n := 0
	for n < len(seam) && seam[n].falls == 0 {
		n++
	}
	return seam[:n], seam[n:]
}
