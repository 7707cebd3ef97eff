package fracture

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/disjoint"
	"github.com/jostle/jostle/internal/shape"
)

// Separate returns the ready-cut pieces of a file, in the order of their first
// faces. Faces belong together if they share a vertex by number, so pieces that
// only touch stay apart. A mesh whose faces mostly have vertices of their own,
// as for flat shading, is welded first.
func Separate(m *geom.Mesh) []*geom.Mesh {
	if m == nil {
		return nil
	}
	if loose(m) {
		m = shape.Weld(m)
	}
	var pieces []*geom.Mesh
	number := make([]int32, len(m.Vertices))
	for _, shell := range shellsOf(m) {
		pieces = append(pieces, extract(m, shell, number))
	}
	return pieces
}

// loose reports whether most sides of a mesh's faces meet no other.
func loose(m *geom.Mesh) bool {
	alone, all := 0, 0
	for seam := range seams(m.Faces) {
		if all += len(seam); len(seam) == 1 {
			alone++
		}
	}
	return 2*alone > all
}

// shellsOf returns the numbers of the faces in each connected part of a mesh.
func shellsOf(m *geom.Mesh) (shells [][]int32) {
	joined := disjoint.New(len(m.Vertices))
	for _, face := range m.Faces {
		for _, vertex := range face {
			joined.Join(face[0], vertex)
		}
	}
	place := make([]int32, len(m.Vertices)) // by set: 1 + its shell
	for f, face := range m.Faces {
		if len(face) < 3 {
			continue
		}
		set := joined.Find(face[0])
		if place[set] == 0 {
			shells = append(shells, nil)
			place[set] = int32(len(shells))
		}
		shells[place[set]-1] = append(shells[place[set]-1], int32(f))
	}
	return shells
}

// extract returns a mesh of some faces and only their vertices. It borrows
// number, which holds a zero for each vertex of m.
func extract(m *geom.Mesh, faces, number []int32) *geom.Mesh {
	corners := 0
	for _, f := range faces {
		corners += len(m.Faces[f])
	}
	store := make([]int32, 0, corners)
	part := &geom.Mesh{Faces: make([][]int32, len(faces)), Vertices: make([]geom.Vec3, 0, min(corners, len(m.Vertices)))}
	for i, f := range faces {
		for _, vertex := range m.Faces[f] {
			if number[vertex] == 0 {
				part.Vertices = append(part.Vertices, m.Vertices[vertex])
				number[vertex] = int32(len(part.Vertices))
			}
			store = append(store, number[vertex]-1)
		}
		n := len(store)
		part.Faces[i], store = store[:n:n], store[n:]
	}
	for _, f := range faces {
		for _, vertex := range m.Faces[f] {
			number[vertex] = 0
		}
	}
	return part
}
