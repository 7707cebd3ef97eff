package solid

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/figure"
	"github.com/jostle/jostle/internal/fracture"
	"github.com/jostle/jostle/internal/gltf"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/state"
)

// Piece is a ready-cut chunk.
type Piece struct {
	Name   string      // of its node, if it has one
	Mesh   *geom.Mesh  // in the frame of the shape that it is a piece of
	Motion keys.Motion // in the world; nil if its file has none for it
	Scales bool        // its file also changes its size, which Motion leaves out
}

// Animated reports whether a shape's file moves any of its pieces.
func Animated(s *state.Shape) bool {
	return s != nil && slices.ContainsFunc(s.Pieces, func(p gltf.Piece) bool { return p.Motion != nil })
}

// Pieces returns those of one shape, which stand for another: a glTF's nodes, or else
// the separate parts of a mesh. Unless it is placed by keys of its own, it is placed as the other is.
func Pieces(file, of *state.Shape) (pieces []Piece) {
	placer, mesh := file, inFrame(file.Mesh, of.Pose)
	if !file.Placed {
		placer, mesh = of, shape.Transform(file.Mesh, of.Scale, geom.Quat{W: 1}, of.Origin.Mul(of.Scale).Scale(-1))
	}
	faces := 0
	for _, node := range file.Pieces {
		faces += len(node.Faces)
	}
	if faces == 0 {
		for _, part := range fracture.Separate(mesh) {
			pieces = append(pieces, Piece{Mesh: part})
		}
		return pieces
	}
	pose, origin := figure.Transform{Pose: placer.Pose, Scale: placer.Scale}, figure.Shift(placer.Origin.Scale(-1))
	toWorld := pose.Matrix()
	toWorld = toWorld.Mul(&origin)
	for _, node := range file.Pieces {
		piece := Piece{Name: node.Name, Mesh: gather(mesh, node.Faces, len(mesh.Faces)/faces)}
		if node.Motion != nil {
			piece.Motion, piece.Scales = &placedMotion{node.Motion, toWorld, toWorld.Inverse()}, node.Motion.Scales
		}
		parts := []*geom.Mesh{piece.Mesh}
		if len(file.Pieces) == 1 {
			parts = fracture.Separate(piece.Mesh)
		}
		for _, piece.Mesh = range parts {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// gather returns a mesh of some triangles, each of which subdividing has made into so many.
// It is welded, since glTF splits vertices at every crease and seam.
func gather(m *geom.Mesh, faces []int32, each int) *geom.Mesh {
	part := new(geom.Mesh)
	for _, f := range faces {
		for _, face := range m.Faces[int(f)*each:][:each] {
			n := int32(len(part.Vertices))
			part.Vertices = append(part.Vertices, m.Vertices[face[0]], m.Vertices[face[1]], m.Vertices[face[2]])
			part.Faces = append(part.Faces, []int32{n, n + 1, n + 2})
		}
	}
	return shape.Weld(part)
}

// placedMotion is a node's motion, once its file has been placed in the world.
type placedMotion struct {
	node            *gltf.Motion
	toWorld, toFile figure.Matrix
}

// At takes the centre just where the file does, and turns the rest about it rigidly.
func (p *placedMotion) At(seconds float64, centre geom.Vec3) keys.Offset {
	m := p.node.At(seconds)
	m = m.Mul(&p.toFile)
	m = p.toWorld.Mul(&m)
	turn := m.Transform().Turn
	return keys.Offset{Pose: geom.Pose{At: m.Apply(centre).Sub(turn.Rotate(centre)), Turn: turn}, Scale: 1}
}
