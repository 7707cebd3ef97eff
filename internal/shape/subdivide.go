package shape

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Subdivide returns a copy of m with every edge halved, so many times over, and
// no smoothing. A triangle becomes four, and another polygon a quad at each
// corner; a concave one is first cut into triangles. Old vertices keep their numbers.
func Subdivide(m *geom.Mesh, times int) (*geom.Mesh, error) {
	if times < 0 {
		return nil, fmt.Errorf("subdivide must be at least 0, not %d", times)
	}
	if times == 0 || len(m.Faces)+len(m.Lines) == 0 {
		return clone(m), nil
	}
	m = &geom.Mesh{Vertices: m.Vertices, Faces: convexFaces(m), Lines: m.Lines}
	sizes := []census{takeCensus(m)}
	for level := range times {
		next := sizes[level].halved()
		what := fmt.Sprintf("at subdivide: %d the mesh", level+1)
		if err := checkCounts(what, float64(next.vertices), float64(next.triangles+next.polygons)); err != nil {
			return nil, err
		}
		sizes = append(sizes, next)
	}
	for _, size := range sizes[1:] {
		m = halve(m, size)
	}
	return m, nil
}

// census is enough of a mesh's counts to foretell those of its subdivision.
type census struct {
	vertices, edges, triangles int64
	polygons, corners          int64 // the faces that are not triangles, and their corners
}

func takeCensus(m *geom.Mesh) census {
	c := census{vertices: int64(len(m.Vertices))}
	var edges []uint64
	for _, face := range m.Faces {
		if len(face) == 3 {
			c.triangles++
		} else {
			c.polygons++
			c.corners += int64(len(face))
		}
		for i, vertex := range face {
			edges = append(edges, edgeKey(vertex, face[(i+1)%len(face)]))
		}
	}
	for _, line := range m.Lines {
		for i := 1; i < len(line); i++ {
			edges = append(edges, edgeKey(line[i-1], line[i]))
		}
	}
	slices.Sort(edges)
	c.edges = int64(len(slices.Compact(edges)))
	return c
}

func (c census) halved() census {
	return census{
		vertices:  c.vertices + c.edges + c.polygons,
		edges:     2*c.edges + 3*c.triangles + c.corners,
		triangles: 4 * c.triangles,
		polygons:  c.corners,
		corners:   4 * c.corners,
	}
}

// convexFaces cuts up the faces that quads round a centre would fold over.
func convexFaces(m *geom.Mesh) [][]int32 {
	faces := withRoomFor(len(m.Faces))
	for _, face := range m.Faces {
		if len(face) == 3 || convex(m.Vertices, face) {
			faces.List = append(faces.List, face)
			continue
		}
		for _, t := range AppendTiles(nil, m.Vertices, face) {
			faces.Add(t[:]...)
		}
	}
	return faces.List
}

func convex(vertices []geom.Vec3, face []int32) bool {
	normal, n := FaceNormal(vertices, face), len(face)
	for i := range face {
		if AreaVector(vertices[face[i]], vertices[face[(i+1)%n]], vertices[face[(i+2)%n]]).Dot(normal) < 0 {
			return false
		}
	}
	return true
}

// halve subdivides once, into a mesh of the given size.
func halve(m *geom.Mesh, size census) *geom.Mesh {
	vertices := append(make([]geom.Vec3, 0, size.vertices), m.Vertices...)
	middles := make(map[uint64]int32, int(size.vertices)-len(m.Vertices))
	middle := func(a, b int32) int32 {
		vertex, found := middles[edgeKey(a, b)]
		if !found {
			vertex = int32(len(vertices))
			middles[edgeKey(a, b)] = vertex
			vertices = append(vertices, vertices[a].Add(vertices[b]).Scale(0.5))
		}
		return vertex
	}

	faces := withRoomFor(int(size.triangles + size.polygons))
	for _, face := range m.Faces {
		if len(face) == 3 {
			a, b, c := face[0], face[1], face[2]
			ab, bc, ca := middle(a, b), middle(b, c), middle(c, a)
			faces.Add(a, ab, ca)
			faces.Add(b, bc, ab)
			faces.Add(c, ca, bc)
			faces.Add(ab, bc, ca)
			continue
		}
		centre := int32(len(vertices))
		vertices = append(vertices, mean(vertices, face))
		behind := middle(face[len(face)-1], face[0])
		for i, vertex := range face {
			ahead := middle(vertex, face[(i+1)%len(face)])
			faces.Add(vertex, ahead, centre, behind)
			behind = ahead
		}
	}

	var lines [][]int32
	for _, line := range m.Lines {
		finer := append(make([]int32, 0, 2*len(line)-1), line[0])
		for i := 1; i < len(line); i++ {
			finer = append(finer, middle(line[i-1], line[i]), line[i])
		}
		lines = append(lines, finer)
	}
	return &geom.Mesh{Vertices: vertices, Faces: faces.List, Lines: lines}
}

// mean sums offsets from the first vertex, so that a level face has an exactly level centre.
func mean(vertices []geom.Vec3, face []int32) geom.Vec3 {
	var sum geom.Vec3
	for _, vertex := range face[1:] {
		sum = sum.Add(vertices[vertex].Sub(vertices[face[0]]))
	}
	return vertices[face[0]].Add(sum.Scale(1 / float64(len(face))))
}
