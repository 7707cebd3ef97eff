package geom

// Mesh is a set of polygons and polylines over shared vertices.
type Mesh struct {
	Vertices []Vec3
	// Faces lists each polygon's vertices, counter-clockwise seen from its front.
	Faces [][]int32
	// Lines lists each polyline's vertices in order.
	Lines [][]int32
}

// Bounds returns the least box round the vertices.
func (m *Mesh) Bounds() Box { return Bound(m.Vertices...) }
