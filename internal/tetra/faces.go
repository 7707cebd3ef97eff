package tetra

import (
	"slices"
)

// outward lists the corners of a tetrahedron's faces, counter-clockwise from outside.
var outward = [4][3]int{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}

func (s *Solid) face(number int) [3]int32 {
	t, f := &s.Tets[number/4], outward[number%4]
	return [3]int32{t[f[0]], t[f[1]], t[f[2]]}
}

// neighbours returns, for each of the four faces of each tetrahedron, the one beyond it or -1.
func (s *Solid) neighbours() []int32 {
	beyond := slices.Repeat([]int32{-1}, 4*len(s.Tets))
	open := map[[3]int32]int{}
	for i := range beyond {
		key := s.face(i)
		slices.Sort(key[:])
		if j, ok := open[key]; ok {
			beyond[i], beyond[j] = int32(j/4), int32(i/4)
			delete(open, key)
		} else {
			open[key] = i
		}
	}
	return beyond
}

// Surface returns the faces that only one tetrahedron has. They face outward.
func (s *Solid) Surface() (triangles [][3]int32) {
	for i, other := range s.neighbours() {
		if other < 0 {
			triangles = append(triangles, s.face(i))
		}
	}
	return triangles
}

// dropCrumbs removes the few tetrahedra that a thin part leaves, which would fall off or dangle by an edge.
func (s *Solid) dropCrumbs() {
	const crumb = 12 // a cell's worth
	beyond, seen := s.neighbours(), make([]bool, len(s.Tets))
	var island []int32
	for first := range s.Tets {
		if seen[first] {
			continue
		}
		island, seen[first] = append(island[:0], int32(first)), true
		for i := 0; i < len(island); i++ {
			for _, other := range beyond[4*island[i]:][:4] {
				if other >= 0 && !seen[other] {
					island, seen[other] = append(island, other), true
				}
			}
		}
		if len(island) < crumb {
			for _, t := range island {
				s.Tets[t] = [4]int32{}
			}
		}
	}
	s.Tets = slices.DeleteFunc(s.Tets, func(t [4]int32) bool { return t == [4]int32{} })
}
