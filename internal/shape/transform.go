package shape

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Transform returns a copy of m that is scaled, then turned, then moved.
// Under a mirror the faces are rewound, so that they still face outward.
func Transform(m *geom.Mesh, scale geom.Vec3, turn geom.Quat, at geom.Vec3) *geom.Mesh {
	moved := clone(m)
	for i, p := range m.Vertices {
		moved.Vertices[i] = turn.Rotate(p.Mul(scale)).Add(at)
	}
	if mirrored := (scale.X < 0) != (scale.Y < 0) != (scale.Z < 0); mirrored {
		rewind(moved.Faces)
	}
	return moved
}

// InsideOut returns a copy of m with every face turned over.
func InsideOut(m *geom.Mesh) *geom.Mesh {
	turned := clone(m)
	rewind(turned.Faces)
	return turned
}

// rewind keeps each face's first vertex, so that a warped quad folds along the same diagonal.
func rewind(faces [][]int32) {
	for _, face := range faces {
		slices.Reverse(face[1:])
	}
}

func clone(m *geom.Mesh) *geom.Mesh {
	return &geom.Mesh{Vertices: slices.Clone(m.Vertices), Faces: clonePaths(m.Faces), Lines: clonePaths(m.Lines)}
}

func clonePaths(paths [][]int32) [][]int32 {
	if paths == nil {
		return nil
	}
	copies := withRoomFor(len(paths))
	for _, path := range paths {
		copies.Add(path...)
	}
	return copies.List
}
