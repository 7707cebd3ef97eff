package shape

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Touch is the distance in metres within which two points count as one.
const Touch = 1e-6

// Weld returns a copy of m in which vertices that touch are merged into the
// first of them. Vertices, faces and lines keep their order. Sides that shrink
// to a point are dropped, and so are the faces and lines that collapse.
func Weld(m *geom.Mesh) *geom.Mesh {
	welded, _ := WeldInPlace(m)
	welded.Faces = slices.DeleteFunc(welded.Faces, func(face []int32) bool { return len(face) < 3 })
	welded.Lines = slices.DeleteFunc(welded.Lines, func(line []int32) bool { return len(line) < 2 })
	return welded
}

// WeldInPlace is Weld with the faces and lines that collapse left in their
// places, so that all keep their numbers. It also returns each old vertex's new number.
func WeldInPlace(m *geom.Mesh) (welded *geom.Mesh, merged []int32) {
	set := vertexSet{newest: make(map[geom.Vec3]int32, len(m.Vertices)/2)}
	merged = make([]int32, len(m.Vertices))
	for i, p := range m.Vertices {
		merged[i] = set.add(p)
	}
	welded = &geom.Mesh{Vertices: set.vertices, Faces: renumber(m.Faces, merged), Lines: renumber(m.Lines, merged)}
	for i, face := range welded.Faces {
		if last := len(face) - 1; last > 0 && face[0] == face[last] {
			welded.Faces[i] = face[:last]
		}
	}
	return welded, merged
}

// renumber copies paths with new vertex numbers, leaving out immediate repeats.
func renumber(paths [][]int32, number []int32) [][]int32 {
	store := slices.Concat(paths...)
	for i, vertex := range store {
		store[i] = number[vertex]
	}
	copies := slices.Clone(paths)
	for i, path := range paths {
		n := len(path)
		copies[i], store = slices.Compact(store[:n:n]), store[n:]
	}
	return copies
}

// vertexSet finds touching vertices through a hashed grid with a chain in each cell.
type vertexSet struct {
	vertices []geom.Vec3
	newest   map[geom.Vec3]int32 // by cell: 1 + its last vertex
	older    []int32             // by vertex: 1 + the one before it in its cell
}

// add returns the first vertex that touches p, making one if there is none.
func (s *vertexSet) add(p geom.Vec3) int32 {
	fresh := int32(len(s.vertices))
	found := fresh
	reach := geom.Box{Min: p, Max: p}.Grow(Touch)
	low, high := weldCell(reach.Min), weldCell(reach.Max)
	for _, x := range distinct(low.X, high.X) {
		for _, y := range distinct(low.Y, high.Y) {
			for _, z := range distinct(low.Z, high.Z) {
				for link := s.newest[geom.Vec3{X: x, Y: y, Z: z}]; link > 0; link = s.older[link-1] {
					if squareDistance(p, s.vertices[link-1]) <= Touch*Touch {
						found = min(found, link-1)
					}
				}
			}
		}
	}
	if found == fresh {
		cell := weldCell(p)
		s.vertices, s.older = append(s.vertices, p), append(s.older, s.newest[cell])
		s.newest[cell] = fresh + 1
	}
	return found
}

// weldCell rounds to cells of 10 µm, which have round numbers at their centres.
func weldCell(p geom.Vec3) geom.Vec3 {
	p = p.Scale(1 / (10 * Touch))
	return geom.Vec3{X: math.Round(p.X), Y: math.Round(p.Y), Z: math.Round(p.Z)}
}

func distinct(a, b float64) []float64 {
	both := []float64{a, b}
	if a == b {
		return both[:1]
	}
	return both
}

func squareDistance(a, b geom.Vec3) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}
