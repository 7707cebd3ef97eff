package ground

import "github.com/jostle/jostle/components/geom"

// Floors returns the faces that can be walked on, or nil if the ground is endless.
func (g *Ground) Floors() *geom.Mesh {
	if g.endless {
		return nil
	}
	m := new(geom.Mesh)
	for i := range g.floors.faces {
		first := int32(len(m.Vertices))
		m.Vertices, m.Faces = append(m.Vertices, g.floors.faces[i].corners[:]...), append(m.Faces, []int32{first, first + 1, first + 2})
	}
	return m
}

// Walls visits the foot of each wall, but for those of the obstacles that are off.
func (g *Ground) Walls(off []bool, visit func(from, to geom.Vec3)) {
	for i := range g.walls {
		if w := &g.walls[i]; !w.owner.among(off) {
			visit(w.end(-1), w.end(1))
		}
	}
}
