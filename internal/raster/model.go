package raster

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/shape"
)

// clusterSize is how many neighbouring faces are culled as one.
const clusterSize = 32

// Model is a mesh prepared for drawing. It may be shared, and never changes
// unless it belongs to a Pliant.
type Model struct {
	vertices []geom.Vec3
	faces    []face
	normals  [][3]f32.Vec // at each corner of each face
	clusters []geom.Box   // round each run of clusterSize faces
	bounds   geom.Box
	coarser  coarser

	paints  []paint // nil if it is all of its instance's colour
	paintOf []uint8 // by face
	standIn standIn
	solid   bool      // closed and facing outward, so that no face is seen from behind
	shades  []float32 // by vertex, as far as any is darkened
	dyes    []rgb     // by vertex, in place of its instance's colour
	smooth  []f32.Vec // by vertex; a pliant model has these, and none by corner
}

// A face is a triangle, or a line segment if its last two corners are the same.
type face = [3]int32

func isLine(f face) bool { return f[1] == f[2] }

// NewModel prepares m, and keeps no reference to it. Faces and lines with a
// vertex that is missing or not finite are left out.
func NewModel(m *geom.Mesh) *Model {
	m = shape.Weld(drawable(m)) // or seams would show in the shading
	faces := shape.Triangles(m)
	for _, line := range m.Lines {
		for i := 1; i < len(line); i++ {
			faces = append(faces, face{line[i-1], line[i], line[i]})
		}
	}
	return assemble(m.Vertices, faces)
}

// Points returns a model's vertices, which are not to be changed. A painted model's are in the order of its parts'.
func (m *Model) Points() []geom.Vec3 { return m.vertices }

// Shaded reports whether any vertex of a model may be darkened.
func (m *Model) Shaded() bool { return m.shades != nil }

// Centre returns the middle of a model.
func (m *Model) Centre() geom.Vec3 { return m.bounds.Centre() }

// Visible reports whether a model, which may be nil, has anything to draw.
func (m *Model) Visible() bool {
	return m != nil && len(m.faces) > 0 && inRange(m.bounds.Min) && inRange(m.bounds.Max)
}

func assemble(vertices []geom.Vec3, faces []face) *Model {
	m := &Model{vertices: vertices, faces: permute(faces, zOrder(vertices, faces))}
	m.normals = cornerNormals(vertices, m.faces)
	m.enclose()
	return m
}

// enclose finds the boxes round the clusters and the whole.
func (m *Model) enclose() {
	m.clusters = reuse.Resized(m.clusters, (len(m.faces)+clusterSize-1)/clusterSize)
	inShares(len(m.clusters), 256, func(i int) {
		faces := m.faces[i*clusterSize:]
		var points [3 * clusterSize]geom.Vec3
		used := points[:0]
		for _, f := range faces[:min(clusterSize, len(faces))] {
			used = append(used, m.vertices[f[0]], m.vertices[f[1]], m.vertices[f[2]])
		}
		m.clusters[i] = geom.Bound(used...)
	})
	m.bounds = geom.Bound()
	for _, box := range m.clusters {
		m.bounds = m.bounds.Union(box)
	}
}

// drawable returns m with only its sound faces and lines, and the vertices that they use.
func drawable(m *geom.Mesh) *geom.Mesh {
	sound := new(geom.Mesh)
	if m == nil {
		return sound
	}
	unsound := func(i int32) bool { return i < 0 || int(i) >= len(m.Vertices) || !m.Vertices[i].Finite() }
	renumbered := make([]int32, len(m.Vertices)) // plus one
	keep := func(lists [][]int32) (kept [][]int32) {
		for _, list := range lists {
			if slices.ContainsFunc(list, unsound) {
				continue
			}
			list = slices.Clone(list)
			for k, i := range list {
				if renumbered[i] == 0 {
					sound.Vertices = append(sound.Vertices, m.Vertices[i])
					renumbered[i] = int32(len(sound.Vertices))
				}
				list[k] = renumbered[i] - 1
			}
			kept = append(kept, list)
		}
		return kept
	}
	sound.Faces, sound.Lines = keep(m.Faces), keep(m.Lines)
	return sound
}

// zOrder returns the faces' numbers along Morton's curve, on which any run of them is compact.
func zOrder(vertices []geom.Vec3, faces []face) []uint32 {
	box, keys := geom.Bound(vertices...), make([]uint64, len(faces))
	for i, f := range faces {
		keys[i] = radix.Morton(vertices[f[0]].Lerp(vertices[f[1]], 0.5), box)<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := make([]uint32, len(faces))
	for i, key := range keys {
		order[i] = uint32(key)
	}
	return order
}

func permute[T any](items []T, order []uint32) []T {
	sorted := make([]T, len(order))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return sorted
}

func longestSide(b geom.Box) float64 {
	size := b.Size()
	return max(size.X, size.Y, size.Z, 0)
}
