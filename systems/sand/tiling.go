package sand

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/surface"
	"github.com/jostle/jostle/systems/sand/internal/model"
)

const (
	tileSize    = 64 // the most vertices
	regionDepth = 5  // the tree is shared among the workers at this depth
)

// tiling is a tree of boxes over a surface's vertices, whose leaves are tiles.
type tiling struct {
	nodes    []node  // a node's first child follows it
	regions  []int32 // nodes that cover it all, and share no tile
	tiles    int
	vertices []int32       // of the mesh, tile by tile; each tile repeats its last to fill a block
	blocks   []model.Block // likewise
}

type node struct {
	box        geom.Box
	start, end int32 // of a tile, in vertices
	second     int32 // child; 0 for a tile
	tile       int32
}

func newTiling(s *surface.Surface) (t tiling) {
	all := make([]int32, len(s.Mesh.Vertices))
	for i := range all {
		all[i] = int32(i)
	}
	t.divide(s, all, 0)
	return t
}

func (t *tiling) divide(s *surface.Surface, vertices []int32, depth int) (number int32) {
	points := s.Mesh.Vertices
	box := geom.Bound()
	for _, v := range vertices {
		box = box.Union(geom.Box{Min: points[v], Max: points[v]})
	}
	number, leaf := int32(len(t.nodes)), len(vertices) <= tileSize
	t.nodes = append(t.nodes, node{box: box})
	if depth == regionDepth || leaf && depth < regionDepth {
		t.regions = append(t.regions, number)
	}
	if leaf {
		t.addTile(s, &t.nodes[number], vertices)
		return number
	}
	const deepest = 48 // past this, halve by count, so that no mesh can make a chain
	half := partition(vertices, points, box)
	if half == 0 || half == len(vertices) || depth > deepest {
		half = len(vertices) / 2
	}
	t.divide(s, vertices[:half], depth+1)
	second := t.divide(s, vertices[half:], depth+1)
	t.nodes[number].second = second
	return number
}

func (t *tiling) addTile(s *surface.Surface, n *node, vertices []int32) {
	n.tile, n.start = int32(t.tiles), int32(len(t.vertices))
	for first := 0; first < len(vertices); first += model.Width {
		var block model.Block
		for i := range model.Width {
			v := vertices[min(first+i, len(vertices)-1)]
			put(&block.At, i, s.Mesh.Vertices[v].Sub(n.box.Min))
			put(&block.Normal, i, s.VertexNormal(int(v)))
			t.vertices = append(t.vertices, v)
		}
		t.blocks = append(t.blocks, block)
	}
	n.end = int32(len(t.vertices))
	t.tiles++
}

func put(to *model.Vec, i int, v geom.Vec3) {
	to.X[i], to.Y[i], to.Z[i] = float32(v.X), float32(v.Y), float32(v.Z)
}

// partition brings forward the vertices in the lower half of a box's longest side, and counts them.
func partition(vertices []int32, points []geom.Vec3, box geom.Box) (lower int) {
	axis := shape.LongestAxis(box)
	middle := box.Centre().Dot(axis)
	for i, v := range vertices {
		if points[v].Dot(axis) < middle {
			vertices[i], vertices[lower] = vertices[lower], v
			lower++
		}
	}
	return lower
}
