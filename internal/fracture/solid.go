// Package fracture breaks closed meshes into Voronoi pieces, and covers concave
// ones with convex hulls.
//
// Prepare makes a Solid of a mesh, Sites scatters points in it, and Cut shares it
// out among them. While it is being cut a solid is only a wireframe, so a cut is
// capped by bookkeeping that rounding cannot upset, and faces are made once, at
// the end. Every result has the same bits on every architecture.
package fracture

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Solid is a closed mesh that faces outward, with shared vertices. Every face is
// flat and convex, so a fan from its first vertex draws and weighs it rightly.
type Solid struct {
	Mesh *geom.Mesh
	// Inner is true for each face that a cut made. If it is nil, none was.
	Inner []bool
}

func (s Solid) empty() bool { return s.Mesh == nil || len(s.Mesh.Faces) == 0 }

// slackOf returns the distance within which a point of a solid counts as on a
// plane: far below any feature, and above the rounding of its coordinates.
func slackOf(bounds geom.Box) float64 {
	return float64(1e-10*bounds.Size().Len()) + float64(2e-15*bounds.Centre().Len())
}

// volumeOf returns the signed volume that some faces enclose.
func volumeOf(points []geom.Vec3, faces [][]int32) float64 {
	sum := 0.0
	for _, face := range faces {
		sum += shape.FaceArea(points, face).Dot(points[face[0]].Sub(points[faces[0][0]]))
	}
	return sum / 6
}

// convex reports whether no vertex of a mesh is in front of any face. It gives
// up, with false, on a mesh so large that its hull would be the quicker test.
func convex(m *geom.Mesh) bool {
	if len(m.Faces) > 256 {
		return false
	}
	slack := 100 * slackOf(m.Bounds())
	for _, face := range m.Faces {
		p := plane{m.Vertices[face[0]], shape.FaceNormal(m.Vertices, face)}
		for _, vertex := range m.Vertices {
			if p.height(vertex) > slack {
				return false
			}
		}
	}
	return true
}

func squared(v geom.Vec3) float64 { return v.Dot(v) }

var axes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// longest returns the axis along which a box is longest.
func longest(box geom.Box) geom.Vec3 {
	switch size := box.Size(); max(size.X, size.Y, size.Z) {
	case size.X:
		return axes[0]
	case size.Y:
		return axes[1]
	}
	return axes[2]
}
