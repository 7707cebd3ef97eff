package shape

import "github.com/jostle/jostle/components/geom"

// tree is a bounding volume hierarchy. A segment is held as the triangle a, b, b
// and a lone vertex as a, a, a, which are near things but never in a ray's way.
type tree struct {
	vertices  []geom.Vec3
	triangles [][3]int32
	numbers   []int32 // of the triangles, as they were given
	nodes     []node  // the root first; never empty
}

// node is a leaf of count triangles from first, or a branch whose children are first and first + 1.
type node struct {
	box          geom.Box
	first, count int32
}

const (
	branch   = -1 // as a count
	leafSize = 4
)

func (t *tree) leaf(n *node) [][3]int32 { return t.triangles[n.first : n.first+n.count] }

func newTree(m *geom.Mesh) *tree {
	return treeOf(m.Vertices, Elements(m))
}

// Elements returns a mesh's triangles and segments, or else its vertices.
func Elements(m *geom.Mesh) [][3]int32 {
	triangles := tile(m)
	for _, line := range m.Lines {
		for i := 1; i < len(line); i++ {
			triangles = append(triangles, [3]int32{line[i-1], line[i], line[i]})
		}
	}
	if len(triangles) == 0 {
		for i := range int32(len(m.Vertices)) {
			triangles = append(triangles, [3]int32{i, i, i})
		}
	}
	return triangles
}

// treeOf keeps the triangles, and reorders them.
func treeOf(vertices []geom.Vec3, triangles [][3]int32) *tree {
	t := &tree{vertices: vertices, triangles: triangles, numbers: make([]int32, len(triangles))}
	centres := make([]geom.Vec3, len(t.triangles))
	for i, triangle := range t.triangles {
		centres[i], t.numbers[i] = t.bound(triangle).Centre(), int32(i)
	}
	t.nodes = make([]node, 1, 1+len(centres)*3/4)
	t.grow(0, 0, centres, 0)
	return t
}

func (t *tree) bound(triangle [3]int32) geom.Box {
	return geom.Bound(t.vertices[triangle[0]], t.vertices[triangle[1]], t.vertices[triangle[2]])
}

// grow makes a node of the triangles from first on that have the given centres.
func (t *tree) grow(index, first int, centres []geom.Vec3, depth int) {
	triangles := t.triangles[first : first+len(centres)]
	if len(triangles) <= leafSize {
		box := geom.Bound()
		for _, triangle := range triangles {
			box = box.Union(t.bound(triangle))
		}
		// The margin keeps rounding in a box test from hiding a triangle.
		t.nodes[index] = node{box.Grow(Touch), int32(first), int32(len(triangles))}
		return
	}
	const deepest = 64 // past this, halve by count, so that no mesh can make a chain
	split := partition(triangles, t.numbers[first:], centres)
	if split == 0 || split == len(centres) || depth > deepest {
		split = len(centres) / 2
	}
	left := len(t.nodes)
	t.nodes = append(t.nodes, node{}, node{})
	t.grow(left, first, centres[:split], depth+1)
	t.grow(left+1, first+split, centres[split:], depth+1)
	t.nodes[index] = node{t.nodes[left].box.Union(t.nodes[left+1].box), int32(left), branch}
}

// partition brings forward the triangles in the lower half of the centres' longest side, and counts them.
func partition(triangles [][3]int32, numbers []int32, centres []geom.Vec3) int {
	box := geom.Bound(centres...)
	axis := LongestAxis(box)
	middle, lower := box.Centre().Dot(axis), 0
	for i, centre := range centres {
		if centre.Dot(axis) < middle {
			centres[i], centres[lower] = centres[lower], centres[i]
			triangles[i], triangles[lower] = triangles[lower], triangles[i]
			numbers[i], numbers[lower] = numbers[lower], numbers[i]
			lower++
		}
	}
	return lower
}

// LongestAxis returns that along which a box is longest. Of equal ones it takes X, and then Z.
func LongestAxis(box geom.Box) geom.Vec3 {
	switch size := box.Size(); max(size.X, size.Y, size.Z) {
	case size.X:
		return geom.Vec3{X: 1}
	case size.Z:
		return geom.Vec3{Z: 1}
	}
	return geom.Vec3{Y: 1}
}
