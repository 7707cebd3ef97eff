package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// polygons joins the facets into flat sides. The largest go first, since they know
// their planes best, and take in the slivers that snapping has left.
func (h *hull) polygons() [][]int32 {
	slices.SortStableFunc(h.facets, func(a, b *facet) int { return cmp.Compare(b.normal.length(), a.normal.length()) })
	var faces Paths
	for _, seed := range h.facets {
		if seed.patch != nil {
			continue
		}
		patch := h.spread(seed)
		if loop := outline(patch); loop != nil {
			faces.Add(loop...)
			continue
		}
		for _, f := range patch {
			faces.Add(f.corners[:]...)
		}
	}
	return dropStraightCorners(faces.List, len(h.sites))
}

// spread returns the free facets that are joined to seed and lie in its plane.
func (h *hull) spread(seed *facet) []*facet {
	const flatness = 8 // lattice steps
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

// dropStraightCorners removes the vertices that only two faces share, which lie
// along an edge, unless a face has too few others.
func dropStraightCorners(faces [][]int32, vertices int) [][]int32 {
	uses := make([]int32, vertices)
	for _, face := range faces {
		for _, vertex := range face {
			uses[vertex]++
		}
	}
	straight := func(vertex int32) bool { return uses[vertex] == 2 }
	trimmed := clonePaths(faces)
	for i, face := range trimmed {
		if trimmed[i] = slices.DeleteFunc(face, straight); len(trimmed[i]) < 3 {
			return faces
		}
	}
	return trimmed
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
