package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// polygons joins the facets into convex sides. It first allows for the roughness
// of a model saved in float32, and grows stricter if that makes a bad polygon.
func (h *hull) polygons(points []geom.Vec3) [][]int32 {
	// The largest facets know their planes best, so they go first and take in the slivers.
	slices.SortStableFunc(h.facets, func(a, b *facet) int { return cmp.Compare(b.normal.length(), a.normal.length()) })
	bad := func(face []int32) bool { return len(face) < 3 || len(face) > 3 && !convex(points, face) }
	for _, flatness := range []float64{256, 16} {
		if faces := h.join(flatness); !slices.ContainsFunc(faces, bad) {
			return faces
		}
	}
	return h.join(0)
}

// join returns the outline of each patch that is flat to so many lattice steps.
func (h *hull) join(flatness float64) [][]int32 {
	for _, f := range h.facets {
		f.patch = nil
	}
	var faces Paths
	for _, seed := range h.facets {
		if seed.patch == nil {
			faces.Add(outline(h.spread(seed, flatness))...)
		}
	}
	dropStraightCorners(faces.List, len(h.sites))
	return faces.List
}

// spread returns the free facets that are joined to seed and lie in its plane.
func (h *hull) spread(seed *facet, flatness float64) []*facet {
	slack := flatness * seed.normal.length()
	offPlane := func(point int32) bool { return math.Abs(h.above(seed, point)) > slack }
	seed.patch = seed
	patch := []*facet{seed}
	for n := 0; n < len(patch); n++ {
		for _, next := range patch[n].across {
			if next.patch == nil && !slices.ContainsFunc(next.corners[:], offPlane) {
				next.patch = seed
				patch = append(patch, next)
			}
		}
	}
	return patch
}

// outline returns the border of a patch, or nil if that is not one simple loop.
func outline(patch []*facet) []int32 {
	after := map[int32]int32{}
	sides, start := 0, int32(math.MaxInt32)
	for _, f := range patch {
		for i, next := range f.across {
			if next.patch != f.patch {
				from, to := f.side(i)
				after[from], start = to, min(start, from)
				sides++
			}
		}
	}
	if sides == 0 || len(after) != sides {
		return nil
	}
	loop := []int32{start}
	for at := after[start]; at != start; at = after[at] {
		loop = append(loop, at)
	}
	if len(loop) != sides {
		return nil
	}
	return loop
}

// dropStraightCorners removes the vertices that only two faces share, which lie along an edge.
func dropStraightCorners(faces [][]int32, vertices int) {
	uses := make([]int32, vertices)
	for _, vertex := range slices.Concat(faces...) {
		uses[vertex]++
	}
	for i, face := range faces {
		faces[i] = slices.DeleteFunc(face, func(vertex int32) bool { return uses[vertex] == 2 })
	}
}

// keepUsed returns a mesh of the faces, without the points that they leave out.
func keepUsed(points []geom.Vec3, faces [][]int32) *geom.Mesh {
	used := slices.Concat(faces...)
	slices.Sort(used)
	var vertices []geom.Vec3
	number := make([]int32, len(points))
	for _, point := range slices.Compact(used) {
		number[point] = int32(len(vertices))
		vertices = append(vertices, points[point])
	}
	return &geom.Mesh{Vertices: vertices, Faces: renumber(faces, number)}
}
