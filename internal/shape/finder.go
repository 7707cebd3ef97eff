package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Finder finds which of some triangles is nearest to a point. It is safe for concurrent use.
type Finder struct{ tree *tree }

// NewFinder returns the finder of some triangles, which it keeps and reorders. There must be one.
func NewFinder(vertices []geom.Vec3, triangles [][3]int32) Finder {
	return Finder{treeOf(vertices, triangles)}
}

// FinderOf returns the finder of a mesh's faces and lines. A segment is the triangle a, b, b.
func FinderOf(m *geom.Mesh) Finder { return Finder{newTree(m)} }

// Elements returns the triangles of FinderOf.
func Elements(m *geom.Mesh) [][3]int32 { return elements(m) }

// Nearest returns the nearest point, with the corners and number of its triangle.
func (f Finder) Nearest(p geom.Vec3) (point geom.Vec3, corners [3]int32, number int32) {
	s := nearSearch{p: p, best: f.tree.vertices[f.tree.triangles[0][0]], square: math.Inf(1)}
	s.visit(f.tree, &f.tree.nodes[0])
	return s.best, f.tree.triangles[s.chosen], f.tree.numbers[s.chosen]
}

// Weights returns how much of each corner makes up a point of a triangle, which may have no area.
func Weights(p, a, b, c geom.Vec3) geom.Vec3 {
	area := AreaVector(a, b, c)
	if square := area.Dot(area); square > 0 {
		u, v := b.Sub(p).Cross(c.Sub(p)).Dot(area)/square, c.Sub(p).Cross(a.Sub(p)).Dot(area)/square
		return geom.Vec3{X: u, Y: v, Z: 1 - u - v}
	}
	if a == b {
		return geom.Vec3{X: 1}
	}
	along := geom.Clamp(p.Sub(a).Dot(b.Sub(a))/squareDistance(a, b), 0, 1)
	return geom.Vec3{X: 1 - along, Y: along}
}
