package shape

import "github.com/jostle/jostle/components/geom"

// Append adds the vertices and faces of one mesh to another.
func Append(to, m *geom.Mesh) {
	for _, face := range m.Faces {
		shifted := make([]int32, len(face))
		for i, v := range face {
			shifted[i] = v + int32(len(to.Vertices))
		}
		to.Faces = append(to.Faces, shifted)
	}
	to.Vertices = append(to.Vertices, m.Vertices...)
}
