package fracture

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/heap"
)

// siteTree is a k-d tree of distinct sites.
type siteTree struct {
	sites []site // in the order of the leaves
	nodes []node // the root first, and each before its children
}

type site struct {
	at     geom.Vec3
	number int // as the caller knows it
}

// node holds the sites from start up to end. Its children are child and
// child + 1, unless that is 0.
type node struct {
	box               geom.Box
	start, end, child int32
}

// newSiteTree leaves out the sites that repeat an earlier one, or are too far from the origin to measure.
func newSiteTree(sites []geom.Vec3, origin geom.Vec3) *siteTree {
	t := &siteTree{nodes: make([]node, 1)}
	seen := make(map[geom.Vec3]bool, len(sites))
	for i, p := range sites {
		if p = p.Sub(origin); squared(p) < 1e300 && !seen[p] {
			seen[p], t.sites = true, append(t.sites, site{p, i})
		}
	}
	t.grow(0, 0, int32(len(t.sites)))
	return t
}

func (t *siteTree) grow(index, start, end int32) {
	const leafSize = 8
	n := node{box: geom.Bound(), start: start, end: end}
	for _, s := range t.sites[start:end] {
		n.box = n.box.Union(geom.Box{Min: s.at, Max: s.at})
	}
	if end-start > leafSize {
		axis := longest(n.box)
		slices.SortFunc(t.sites[start:end], func(a, b site) int {
			return cmp.Or(cmp.Compare(a.at.Dot(axis), b.at.Dot(axis)), a.number-b.number)
		})
		n.child, t.nodes = int32(len(t.nodes)), append(t.nodes, node{}, node{})
		t.grow(n.child, start, (start+end)/2)
		t.grow(n.child+1, (start+end)/2, end)
	}
	t.nodes[index] = n
}

// carver whittles wires down to Voronoi cells. It holds the scratch of one goroutine.
type carver struct {
	knife
	queue  heap.Heap[float64, lead] // by squared distance
	rivals []int32                  // the site behind each face that carve made
}

// carve clips a wire to the cell of a site. It takes the other sites nearest
// first, and stops at twice the reach of what is left (Rycroft 2009).
func (c *carver) carve(w *wire, t *siteTree, own int32) {
	at := t.sites[own].at
	limit := 4 * reach(w, at)
	c.rivals, c.queue = c.rivals[:0], c.queue[:0]
	c.queue.Push(0, lead{})
	for len(c.queue) > 0 && c.queue[0].Key < limit {
		away, next := c.queue.Pop()
		if next.isSite {
			if c.clip(w, bisector(at, t.sites[next.index].at)) {
				c.rivals, limit = append(c.rivals, next.index), 4*reach(w, at)
			}
			continue
		}
		switch n := &t.nodes[next.index]; {
		case away > 0 && !threatens(&n.box, w, at):
		case n.child != 0:
			for i := n.child; i < n.child+2; i++ {
				c.queue.Push(gap(&t.nodes[i].box, at), lead{i, false})
			}
		default:
			for i := n.start; i < n.end; i++ {
				if square := squared(t.sites[i].at.Sub(at)); i != own && square < limit {
					c.queue.Push(square, lead{i, true})
				}
			}
		}
	}
}

// reach returns the squared distance from a site to the farthest point of a wire.
func reach(w *wire, site geom.Vec3) (most float64) {
	for _, p := range w.points {
		if square := squared(p.Sub(site)); square > most {
			most = square
		}
	}
	return most
}

// threatens reports whether a box is as near to some point of a wire as its site
// is. This spares a long cell from trying all the sites within its reach.
func threatens(box *geom.Box, w *wire, site geom.Vec3) bool {
	for _, p := range w.points {
		if gap(box, p) <= squared(p.Sub(site)) {
			return true
		}
	}
	return false
}

// gap returns the squared distance from a box to a point.
func gap(box *geom.Box, p geom.Vec3) float64 {
	x, y, z := beyond(p.X, box.Min.X, box.Max.X), beyond(p.Y, box.Min.Y, box.Max.Y), beyond(p.Z, box.Min.Z, box.Max.Z)
	return squared(geom.Vec3{X: x, Y: y, Z: z}) * 0.25
}

// beyond returns twice the distance from an interval to x, with no branch to mispredict.
func beyond(x, low, high float64) float64 {
	return (low - x + math.Abs(low-x)) + (x - high + math.Abs(x-high))
}

// lead is a site or a node that is still to be tried.
type lead struct {
	index  int32
	isSite bool
}
