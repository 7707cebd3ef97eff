package surface

import "slices"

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
