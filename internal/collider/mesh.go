package collider

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// mesh is triangles that know what lies beyond their sides.
type mesh struct {
	vertices  []geom.Vec3
	triangles [][3]int32
	// wings holds the far vertex of the triangle across each side, or -1 at a border.
	// Side i runs from corner i to the next.
	wings [][3]int32
}

// Mesh returns the two-sided surface of a mesh. It collides with all but other meshes.
func Mesh(m *geom.Mesh) *Shape {
	surface := &mesh{vertices: m.Vertices, triangles: shape.Triangles(m)}
	surface.weld()
	surface.findWings()
	boxes := make([]geom.Box, len(surface.triangles))
	for i, t := range surface.triangles {
		boxes[i] = geom.Bound(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]])
	}
	tree := new(Tree)
	tree.Build(boxes, 4)
	tree.centres = nil
	return &Shape{bounds: tree.Bounds(), tree: tree, mesh: surface}
}

// weld makes triangles share the vertices that are in one place, so that a seam is no border.
func (m *mesh) weld() {
	firstAt, first := make(map[geom.Vec3]int32, len(m.vertices)), make([]int32, len(m.vertices))
	for i, v := range m.vertices {
		var seen bool
		if first[i], seen = firstAt[v]; !seen {
			first[i], firstAt[v] = int32(i), int32(i)
		}
	}
	for i, t := range m.triangles {
		m.triangles[i] = [3]int32{first[t[0]], first[t[1]], first[t[2]]}
	}
}

// findWings pairs the sides off. Each waits in a chain from its lower vertex until its twin comes.
func (m *mesh) findWings() {
	type side struct{ higher, next int32 }
	const longest = 64 // of a search, which keeps a vast fan from taking quadratic time
	m.wings = make([][3]int32, len(m.triangles))
	heads, sides := make([]int32, len(m.vertices)), make([]side, 1+3*len(m.triangles))
	for t, corners := range m.triangles {
		for i, from := range corners {
			lower, higher := min(from, corners[(i+1)%3]), max(from, corners[(i+1)%3])
			link := &heads[lower]
			for tries := 0; *link != 0 && sides[*link].higher != higher && tries < longest; tries++ {
				link = &sides[*link].next
			}
			if twin := *link; twin != 0 && sides[twin].higher == higher {
				u, j := (twin-1)/3, (twin-1)%3
				m.wings[t][i], m.wings[u][j] = m.triangles[u][(j+2)%3], corners[(i+2)%3]
				*link = sides[twin].next
				continue
			}
			own := int32(1 + 3*t + i)
			m.wings[t][i], sides[own], heads[lower] = -1, side{higher, heads[lower]}, own
		}
	}
}

// shields reports whether a neighbour stands in the way of a normal that leans
// over a triangle's side. That side is then inside the surface, and nothing can catch on it.
func (m *mesh) shields(number int32, normal geom.Vec3) bool {
	const lean, level = 1e-4, 1e-6
	corners := m.triangles[number]
	for i, wing := range m.wings[number] {
		if wing < 0 {
			continue
		}
		from := m.vertices[corners[i]]
		along := m.vertices[corners[(i+1)%3]].Sub(from).Unit()
		inward := m.vertices[corners[(i+2)%3]].Sub(from).Across(along).Unit()
		if normal.Dot(inward) < -level && normal.Dot(m.vertices[wing].Sub(from).Across(along).Unit()) > lean {
			return true
		}
	}
	return false
}

// triangle is room for one triangle as a convex piece, with a face on each side.
type triangle struct {
	convex
	sides [2]face
}

var triangleLoops = []uint8{0, 1, 2, 0, 2, 1}

func (t *triangle) set(m *mesh, number int32) *convex {
	t.convex = m.bare(number)
	normal := t.few[1].Sub(t.few[0]).Cross(t.few[2].Sub(t.few[0])).Unit()
	offset, all := normal.Dot(t.few[0]), cornerSet{0b111}
	t.sides = [2]face{{normal, offset, all, 0, 3}, {opposite(normal), -offset, all, 3, 6}}
	t.faces, t.loops = t.sides[:], triangleLoops
	return &t.convex
}

// bare returns a triangle without its faces.
func (m *mesh) bare(number int32) convex {
	corners := m.triangles[number]
	a, b, c := m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]
	return convex{few: [3]geom.Vec3{a, b, c}, count: 3, centre: a.Add(b).Add(c).Scale(1.0 / 3)}
}
