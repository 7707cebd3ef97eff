// Package surface prepares any mesh for things that live on it: a network of
// faces to hop over, and triangles to roll across.
//
// Meshes are taken as they come. Split vertices are welded, faces that are wound
// against their neighbours are turned, faces with no area are left out, and any
// number of faces may meet at an edge.
package surface

import (
	"errors"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Surface is a prepared mesh. It is safe for concurrent use.
type Surface struct {
	Mesh *geom.Mesh // as it was given

	// Network and Skin are each made when first asked for.
	Network func() *Network
	Skin    func() *Skin

	vertices []geom.Vec3 // welded
	normals  []geom.Vec3 // of those, smoothed
	welded   []int32     // by the mesh's vertex
	faces    [][]int32   // by the mesh's face; nil where it has collapsed
}

// New returns the surface of a mesh, which must not change afterwards.
func New(m *geom.Mesh) (*Surface, error) {
	mesh, welded := shape.WeldInPlace(m)
	s := &Surface{Mesh: m, vertices: mesh.Vertices, welded: welded, faces: mesh.Faces}
	for i, face := range s.faces {
		if len(face) < 3 {
			s.faces[i] = nil
		}
	}
	if !slices.ContainsFunc(s.faces, s.hasArea) {
		return nil, errors.New("a surface needs a face that has an area")
	}
	s.orient()
	s.smooth()
	s.Network, s.Skin = sync.OnceValue(s.network), sync.OnceValue(s.skin)
	return s, nil
}

// VertexNormal returns the smoothed normal at a vertex of the mesh. Split vertices share one.
func (s *Surface) VertexNormal(vertex int) geom.Vec3 { return s.normals[s.welded[vertex]] }

func (s *Surface) hasArea(face []int32) bool {
	return shape.HasArea(s.vertices, face) && shape.FaceNormal(s.vertices, face) != geom.Vec3{}
}

// smooth weighs each face at a vertex by its angle there, so that how the faces
// are cut makes no difference (Thürmer and Wüthrich 1998).
func (s *Surface) smooth() {
	s.normals = make([]geom.Vec3, len(s.vertices))
	first := make([]geom.Vec3, len(s.vertices))
	for _, face := range s.faces {
		if !s.hasArea(face) {
			continue
		}
		normal := shape.FaceNormal(s.vertices, face)
		for i, v := range face {
			toNext := s.vertices[face[(i+1)%len(face)]].Sub(s.vertices[v])
			toLast := s.vertices[face[(i+len(face)-1)%len(face)]].Sub(s.vertices[v])
			angle := geom.Atan2(toNext.Cross(toLast).Len(), toNext.Dot(toLast))
			s.normals[v] = s.normals[v].Add(normal.Scale(angle))
			if first[v] == (geom.Vec3{}) {
				first[v] = normal
			}
		}
	}
	for v, sum := range s.normals {
		const cancelled = 1e-6 // as on a sheet with faces on both sides
		s.normals[v] = sum.Unit()
		if sum.Len() < cancelled {
			s.normals[v] = first[v]
		}
	}
}

// standing returns a smoothed normal at unit length, or the flat one if smoothing has turned it away.
func standing(smoothed, flat geom.Vec3) geom.Vec3 {
	smoothed = smoothed.Unit()
	if smoothed.Dot(flat) > 0.1 {
		return smoothed
	}
	return flat
}
