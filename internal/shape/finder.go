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

// Nearest returns the nearest point, with the corners and number of its triangle.
func (f Finder) Nearest(p geom.Vec3) (point geom.Vec3, corners [3]int32, number int32) {
	s := nearSearch{p: p, best: f.tree.vertices[f.tree.triangles[0][0]], square: math.Inf(1)}
	s.visit(f.tree, &f.tree.nodes[0])
	return s.best, f.tree.triangles[s.chosen], f.tree.numbers[s.chosen]
}
