package shape

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Closed reports whether m is watertight once welded: it has faces, and an
// even number of them meet at every edge, whichever way they are wound.
func Closed(m *geom.Mesh) bool {
	closed, _ := pairEdges(Weld(m).Faces)
	return closed
}

// pairEdges reports whether the faces' sides pair up, and whether they also
// pair up in opposite directions, as they do when neighbours face the same way.
func pairEdges(faces [][]int32) (closed, oriented bool) {
	var rising, falling []uint64
	for _, face := range faces {
		from := face[len(face)-1]
		for _, to := range face {
			if from < to {
				rising = append(rising, edgeKey(from, to))
			} else {
				falling = append(falling, edgeKey(from, to))
			}
			from = to
		}
	}
	if len(faces) == 0 || (len(rising)+len(falling))%2 == 1 {
		return false, false
	}
	slices.Sort(rising)
	slices.Sort(falling)
	if slices.Equal(rising, falling) {
		return true, true
	}
	all := append(rising, falling...)
	slices.Sort(all)
	for i := 0; i < len(all); i += 2 {
		if all[i] != all[i+1] {
			return false, false
		}
	}
	return true, false
}

// edgeKey names the edge between two vertices, in either direction.
func edgeKey(a, b int32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }
