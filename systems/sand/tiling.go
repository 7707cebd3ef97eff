package sand

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/surface"
)

const (
	tileSize    = 48 // the most vertices
	regionDepth = 5  // the tree is shared among the workers at this depth
)

// tiling is a tree of boxes over a surface's vertices, whose leaves are tiles.
type tiling struct {
	nodes    []node  // a node's first child follows it
	regions  []int32 // nodes that cover it all, and share no tile
	tiles    int
	vertices []int32 // of the mesh, tile by tile
	grains   []grain // likewise
}

type node struct {
	box        geom.Box
	start, end int32 // in vertices
	second     int32 // child; 0 for a tile
	tile       int32
}

// grain is a vertex, from the least corner of its tile.
type grain struct{ at, normal vec }

type vec struct{ x, y, z float32 }

func narrow(v geom.Vec3) vec { return vec{float32(v.X), float32(v.Y), float32(v.Z)} }

func (a vec) dot(b vec) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

func newTiling(s *surface.Surface) tiling {
	t := tiling{vertices: make([]int32, len(s.Mesh.Vertices)), grains: make([]grain, len(s.Mesh.Vertices))}
	for i := range t.vertices {
		t.vertices[i] = int32(i)
	}
	t.divide(s, 0, int32(len(t.vertices)), 0)
	return t
}

func (t *tiling) divide(s *surface.Surface, start, end int32, depth int) (number int32) {
	points, vertices := s.Mesh.Vertices, t.vertices[start:end]
	box := geom.Bound()
	for _, v := range vertices {
		box = box.Union(geom.Box{Min: points[v], Max: points[v]})
	}
	number, leaf := int32(len(t.nodes)), len(vertices) <= tileSize
	t.nodes = append(t.nodes, node{box: box, start: start, end: end, tile: int32(t.tiles)})
	if depth == regionDepth || leaf && depth < regionDepth {
		t.regions = append(t.regions, number)
	}
	if leaf {
		for i, v := range vertices {
			t.grains[int(start)+i] = grain{narrow(points[v].Sub(box.Min)), narrow(s.VertexNormal(int(v)))}
		}
		t.tiles++
		return number
	}
	const deepest = 48 // past this, halve by count, so that no mesh can make a chain
	half := partition(vertices, points, box)
	if half == 0 || half == len(vertices) || depth > deepest {
		half = len(vertices) / 2
	}
	t.divide(s, start, start+int32(half), depth+1)
	second := t.divide(s, start+int32(half), end, depth+1)
	t.nodes[number].second = second
	return number
}

// partition brings forward the vertices in the lower half of a box's longest side, and counts them.
func partition(vertices []int32, points []geom.Vec3, box geom.Box) (lower int) {
	axis, size := geom.Vec3{Y: 1}, box.Size()
	if longest := max(size.X, size.Y, size.Z); longest == size.X {
		axis = geom.Vec3{X: 1}
	} else if longest == size.Z {
		axis = geom.Vec3{Z: 1}
	}
	middle := box.Centre().Dot(axis)
	for i, v := range vertices {
		if points[v].Dot(axis) < middle {
			vertices[i], vertices[lower] = vertices[lower], v
			lower++
		}
	}
	return lower
}
