// Package fabric makes a mesh fit to be simulated as cloth, and cuts it.
package fabric

import (
	"encoding/binary"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Cloth is a mesh without seams, spare vertices, or faces that are doubled or have no area.
type Cloth struct {
	Mesh   *geom.Mesh
	Source []int32 // by vertex: the one of the given mesh that it came from

	Welded              int // vertices that were merged into others
	Degenerate, Doubled int // faces that were dropped
}

// Prepare returns the cloth of a mesh's faces. What is kept stays in order, so a clean mesh keeps its numbering.
func Prepare(m *geom.Mesh) *Cloth {
	welded, merged := shape.WeldInPlace(m)
	c := &Cloth{Mesh: new(geom.Mesh), Welded: len(m.Vertices) - len(welded.Vertices)}
	used, seen := make([]bool, len(welded.Vertices)), map[string]bool{}
	for _, face := range welded.Faces {
		sorted := slices.Sorted(slices.Values(face))
		key, _ := binary.Append(nil, binary.LittleEndian, sorted)
		switch {
		case len(slices.Compact(sorted)) < len(face) || !shape.HasArea(welded.Vertices, face):
			c.Degenerate++
		case seen[string(key)]:
			c.Doubled++
		default:
			seen[string(key)], c.Mesh.Faces = true, append(c.Mesh.Faces, face)
		}
	}
	c.dropBacks(welded.Vertices)
	for _, face := range c.Mesh.Faces {
		for _, v := range face {
			used[v] = true
		}
	}
	number := make([]int32, len(used))
	for source, v := range merged {
		if used[v] {
			used[v], number[v] = false, int32(len(c.Source))
			c.Source, c.Mesh.Vertices = append(c.Source, int32(source)), append(c.Mesh.Vertices, welded.Vertices[v])
		}
	}
	for _, face := range c.Mesh.Faces {
		for i, v := range face {
			face[i] = number[v]
		}
	}
	return c
}

// dropBacks drops the faces that lie on an earlier one with other corners, as when the
// two sides of a sheet were cut into triangles along different diagonals.
func (c *Cloth) dropBacks(vertices []geom.Vec3) {
	inward := map[edge][]geom.Vec3{} // for each face kept, the way into it from the edge
	ways := func(face []int32, visit func(e edge, way geom.Vec3)) {
		normal := shape.FaceNormal(vertices, face)
		for i, a := range face {
			b := face[(i+1)%len(face)]
			visit(edgeOf(a, b), normal.Cross(vertices[b].Sub(vertices[a])).Unit())
		}
	}
	c.Mesh.Faces = slices.DeleteFunc(c.Mesh.Faces, func(face []int32) bool {
		covered := 0
		ways(face, func(e edge, way geom.Vec3) {
			if slices.ContainsFunc(inward[e], func(other geom.Vec3) bool { return other.Dot(way) > 0.999 }) {
				covered++
			}
		})
		if covered >= 2 { // one edge is only a fold
			c.Doubled++
			return true
		}
		ways(face, func(e edge, way geom.Vec3) { inward[e] = append(inward[e], way) })
		return false
	})
}

// edge is two vertices, the lower first.
type edge [2]int32

func edgeOf(a, b int32) edge { return edge{min(a, b), max(a, b)} }
