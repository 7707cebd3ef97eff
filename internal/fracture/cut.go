package fracture

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/shape"
)

// Piece is an island of a solid within the Voronoi cell of a site.
type Piece struct {
	Solid
	Site int
}

// crumb is the share of a solid under which an island is dropped.
const crumb = 1e-10

// Cut shares a solid out among sites, each point to the nearest, and returns the
// pieces in order of site. A site gives a piece for each island in its cell, and
// none if the cell misses the solid, or if it repeats an earlier site or is not
// finite. A lone site gives the solid itself. Cuts are capped with Inner faces.
// The pool may be nil, and never changes the result.
func Cut(s Solid, sites []geom.Vec3, pool *parallel.Pool) []Piece {
	if s.empty() {
		return nil
	}
	skin := skinnerOf(s)
	tree := newSiteTree(sites, skin.origin)
	switch len(tree.sites) {
	case 0:
		return nil
	case 1:
		return []Piece{{s, tree.sites[0].number}}
	}

	c := cutting{tree: tree, pool: pool, benches: make([]bench, pool.Workers()), islands: make([][]Solid, len(sites))}
	for i := range c.benches {
		c.benches[i].carver.slack, c.benches[i].skinner = skin.slack, skin
	}
	const fewEdges = 500
	if whole := wireOf(s.Mesh, skin.origin); len(whole.edges) <= fewEdges {
		c.carveEach(whole, c.finish)
	} else {
		c.divide(whole)
	}

	pieces := make([]Piece, 0, len(sites))
	for site, islands := range c.islands {
		for _, island := range islands {
			pieces = append(pieces, Piece{island, site})
		}
	}
	return pieces
}

// skinnerOf returns the skinner of wires cut from a solid, which lie about its middle.
func skinnerOf(s Solid) skinner {
	bounds := s.Mesh.Bounds()
	return skinner{origin: bounds.Centre(), slack: slackOf(bounds), crumb: crumb * volumeOf(s.Mesh.Vertices, s.Mesh.Faces), whole: s}
}

// cutting is one call of Cut. Sites go by their places in the tree.
type cutting struct {
	tree    *siteTree
	pool    *parallel.Pool
	benches []bench   // by worker
	islands [][]Solid // by the caller's number for a site

	cells  []cell     // by site
	extent []geom.Box // by node: round the cells of its sites
}

// bench is where a worker cuts one cell after another.
type bench struct {
	carver
	skinner
	work   wire
	spares []*wire
}

// cell is a Voronoi cell within the solid's bounds.
type cell struct {
	bounds geom.Box
	rivals []int32 // the sites across its walls
}

// carveEach hands on a bench with each site's cell of a wire on it.
func (c *cutting) carveEach(whole *wire, then func(b *bench, site int32)) {
	const batch parallel.Grain = 32
	n := len(c.tree.sites)
	c.pool.Run(batch.Parts(n), func(worker, part int) {
		b := &c.benches[worker]
		for site, end := batch.Span(part, n); site < end; site++ {
			b.work.copy(whole)
			b.carve(&b.work, c.tree, int32(site))
			then(b, int32(site))
		}
	})
}

func (c *cutting) finish(b *bench, site int32) {
	c.islands[c.tree.sites[site].number] = b.solids(&b.work)
}

// divide cuts a wire too large to copy for every site. It goes down the tree,
// cropping the wire to the cells under each node, so that each cell is cut from
// little more than its own share. The crops clear the cells, and leave no trace.
func (c *cutting) divide(whole *wire) {
	c.survey(geom.Bound(whole.points...))

	type task struct {
		node  int32
		stock *wire // the parent's share
	}
	tasks := []task{{0, whole}}
	const sharedLevels = 4 // which give the workers 16 subtrees
	for range sharedLevels {
		children := make([][]task, len(tasks))
		c.pool.Run(len(tasks), func(worker, i int) {
			children[i] = tasks[i : i+1]
			if child := c.tree.nodes[tasks[i].node].child; child != 0 {
				share := new(wire)
				share.copy(tasks[i].stock)
				c.benches[worker].crop(share, c.extent[tasks[i].node])
				children[i] = []task{{child, share}, {child + 1, share}}
			}
		})
		tasks = slices.Concat(children...)
	}
	c.pool.Run(len(tasks), func(worker, i int) { c.descend(&c.benches[worker], tasks[i].node, tasks[i].stock, 0) })
}

// survey finds the cells within the solid's bounds, and the extent of each node.
func (c *cutting) survey(bounds geom.Box) {
	margin := float64(1e-3 * bounds.Size().Len())
	cube, _ := shape.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, [3]int{})
	room := wireOf(cube, geom.Vec3{})
	for i, p := range room.points {
		room.points[i] = p.Mul(bounds.Grow(margin).Size()).Add(bounds.Centre())
	}

	c.cells = make([]cell, len(c.tree.sites))
	c.carveEach(room, func(b *bench, site int32) {
		// Later cuts may have taken a wall away. An empty cell has none, and empty bounds.
		standing := make([]bool, b.work.faces)
		for _, e := range b.work.edges {
			standing[e.left], standing[e.right] = true, true
		}
		walls := b.rivals[:0]
		for i, rival := range b.rivals {
			if standing[int(room.faces)+i] {
				walls = append(walls, rival)
			}
		}
		c.cells[site] = cell{geom.Bound(b.work.points...).Grow(margin), slices.Clone(walls)}
	})

	c.extent = make([]geom.Box, len(c.tree.nodes))
	for i, n := range slices.Backward(c.tree.nodes) {
		if n.child != 0 {
			c.extent[i] = c.extent[n.child].Union(c.extent[n.child+1])
			continue
		}
		c.extent[i] = geom.Bound()
		for _, cell := range c.cells[n.start:n.end] {
			c.extent[i] = c.extent[i].Union(cell.bounds)
		}
	}
}

// descend cuts all the cells under a node from a wire that covers them.
func (c *cutting) descend(b *bench, index int32, stock *wire, depth int) {
	if c.extent[index].Empty() {
		return
	}
	if depth == len(b.spares) {
		b.spares = append(b.spares, new(wire))
	}
	share, n := b.spares[depth], c.tree.nodes[index]
	share.copy(stock)
	b.crop(share, c.extent[index])
	if n.child != 0 {
		c.descend(b, n.child, share, depth+1)
		c.descend(b, n.child+1, share, depth+1)
		return
	}
	for site := n.start; site < n.end; site++ {
		if c.cells[site].bounds.Empty() {
			continue
		}
		b.work.copy(share)
		for _, rival := range c.cells[site].rivals {
			b.clip(&b.work, bisector(c.tree.sites[site].at, c.tree.sites[rival].at))
		}
		c.finish(b, site)
	}
}
