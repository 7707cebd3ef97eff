package ground

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/disjoint"
	"github.com/jostle/jostle/internal/shape"
)

// What a side has in place of a twin.
const (
	unshared = -1
	branched = -2 // three or more triangles meet there
)

// topology is a mesh as triangles that know their neighbours. Side 3t+i runs
// from corner i of triangle t to the next.
type topology struct {
	vertices  []geom.Vec3
	triangles [][3]int32
	twin      []int32       // by side
	pieces    disjoint.Sets // of triangles that are joined by edges
}

func newTopology(m *geom.Mesh) *topology {
	// Welding is slow, and a large mesh with few vertices to a face has had it
	// done. Any seams that remain are found to be no walls later on.
	if len(m.Faces) < 20_000 || 2*len(m.Vertices) > 3*len(m.Faces) {
		m = shape.Weld(m)
	}
	t := &topology{vertices: m.Vertices, triangles: shape.Triangles(m)}
	t.twin, t.pieces = make([]int32, 3*len(t.triangles)), disjoint.New(len(t.triangles))

	// Sort the sides by their lesser vertex, by counting, and then by their greater.
	var sides bucket.Lists[uint64]
	sides.Fill(len(t.vertices), func(put func(int, uint64)) {
		for side := range int32(len(t.twin)) {
			from, to, _ := t.ends(side)
			put(int(min(from, to)), uint64(max(from, to))<<32|uint64(side))
		}
	})
	for vertex := range t.vertices {
		t.pair(sides.Of(vertex))
	}
	return t
}

// pair finds the twins among the sides at one vertex, each given as its other vertex and its number.
func (t *topology) pair(sides []uint64) {
	slices.Sort(sides)
	for len(sides) > 0 {
		first, n := int32(sides[0]), 1
		for ; n < len(sides) && sides[n]>>32 == sides[0]>>32; n++ {
			side := int32(sides[n])
			t.pieces.Join(first/3, side/3)
			t.twin[first], t.twin[side] = branched, branched
		}
		switch n {
		case 1:
			t.twin[first] = unshared
		case 2:
			t.twin[first], t.twin[int32(sides[1])] = int32(sides[1]), first
		}
		sides = sides[n:]
	}
}

// ends returns the vertices of a side, and the one that is opposite it.
func (t *topology) ends(side int32) (from, to, apex int32) {
	corners := &t.triangles[side/3]
	return corners[side%3], corners[(side+1)%3], corners[(side+2)%3]
}

func (t *topology) corners(triangle int) [3]geom.Vec3 {
	c := t.triangles[triangle]
	return [3]geom.Vec3{t.vertices[c[0]], t.vertices[c[1]], t.vertices[c[2]]}
}

// outline reports whether the surface, seen from above, may end at a side: it
// stops there, folds back, or turns to or from the vertical.
func (t *topology) outline(side int32) bool {
	if t.twin[side] < 0 {
		return true
	}
	from, to, apex := t.ends(side)
	_, _, opposite := t.ends(t.twin[side])
	origin := t.vertices[from]
	along := t.vertices[to].Sub(origin)
	mine, theirs := along.Cross(t.vertices[apex].Sub(origin)), along.Cross(t.vertices[opposite].Sub(origin))
	if facing(mine) == 0 && facing(theirs) == 0 {
		return mine.Dot(theirs) > 0 // the edge of a two-sided sheet
	}
	return facing(mine)*facing(theirs) >= 0
}

// facing returns +1 for a normal that points up at all, -1 for down, and 0 for neither.
func facing(normal geom.Vec3) int8 {
	switch {
	case normal.Y*normal.Y <= 1e-16*normal.Dot(normal):
		return 0
	case normal.Y > 0:
		return 1
	}
	return -1
}
