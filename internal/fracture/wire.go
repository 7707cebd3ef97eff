package fracture

import (
	"github.com/jostle/jostle/components/geom"
)

// wire is a solid as its edges alone. A face is only a number that edges carry,
// so it may be concave, have holes or lie in several parts, and cutting it again
// and again leaves no diagonals behind.
type wire struct {
	points []geom.Vec3
	edges  []edge
	faces  int32 // how many numbers have been given out
}

// edge is a side of its left face as it runs, and of its right face in reverse.
type edge struct{ from, to, left, right int32 }

func (e edge) reversed() edge { return edge{e.to, e.from, e.right, e.left} }

func (w *wire) copy(from *wire) {
	w.points, w.edges, w.faces = append(w.points[:0], from.points...), append(w.edges[:0], from.edges...), from.faces
}

// wireOf returns the wire of a mesh about an origin, with its faces' own numbers.
// Should the mesh be open, one further face closes it.
func wireOf(m *geom.Mesh, origin geom.Vec3) *wire {
	gap := int32(len(m.Faces))
	w := &wire{points: make([]geom.Vec3, len(m.Vertices)), faces: gap + 1}
	for i, p := range m.Vertices {
		w.points[i] = p.Sub(origin)
	}
	for seam := range seams(m.Faces) {
		rising, falling := bySense(seam)
		for i := range max(len(rising), len(falling)) {
			e := edge{seam[0].low, seam[0].high, gap, gap}
			if i < len(rising) {
				e.left = rising[i].face
			}
			if i < len(falling) {
				e.right = falling[i].face
			}
			w.edges = append(w.edges, e)
		}
	}
	return w
}

// plane keeps what is behind it.
type plane struct{ through, normal geom.Vec3 }

func (p plane) height(point geom.Vec3) float64 { return point.Sub(p.through).Dot(p.normal) }

func (p plane) reversed() plane { return plane{p.through, p.normal.Scale(-1)} }

// bisector returns the plane that keeps what is nearer to a than to b.
func bisector(a, b geom.Vec3) plane { return plane{a.Add(b).Scale(0.5), b.Sub(a).Unit()} }
