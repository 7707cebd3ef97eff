package collider

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Tree is a hierarchy of boxes, which depends on nothing but the boxes that it
// was last built from and refitted to. The zero value is empty.
type Tree struct {
	nodes   []node // the root first
	items   []int32
	centres []geom.Vec3 // of the items, while it is built
}

// node is a leaf of count items from first, or with a count of 0 a branch
// whose children are first and first + 1.
type node struct {
	box          geom.Box
	first, count int32
}

// Past this depth nodes are halved by count, so that no tree is deeper than maxDepth.
const (
	freeDepth = 32
	maxDepth  = freeDepth + 32
)

// Build makes it the tree of some boxes, with up to leafSize in a leaf.
func (t *Tree) Build(boxes []geom.Box, leafSize int) {
	t.nodes, t.items, t.centres = t.nodes[:0], t.items[:0], t.centres[:0]
	if len(boxes) == 0 {
		return
	}
	t.items, t.centres = slices.Grow(t.items, len(boxes)), slices.Grow(t.centres, len(boxes))
	t.nodes = slices.Grow(t.nodes, min(2*len(boxes), 3*len(boxes)/leafSize))
	for i := range boxes {
		t.items, t.centres = append(t.items, int32(i)), append(t.centres, boxes[i].Centre())
	}
	t.nodes = append(t.nodes, node{})
	t.grow(0, 0, len(boxes), 0, boxes, leafSize)
}

func (t *Tree) grow(index, start, end, depth int, boxes []geom.Box, leafSize int) {
	if end-start <= leafSize {
		box := boxes[t.items[start]]
		for _, item := range t.items[start+1 : end] {
			box = box.Union(boxes[item])
		}
		t.nodes[index] = node{box, int32(start), int32(end - start)}
		return
	}
	split := start + partition(t.items[start:end], t.centres[start:end])
	if split == start || split == end || depth >= freeDepth {
		split = (start + end) / 2
	}
	left := len(t.nodes)
	t.nodes = append(t.nodes, node{}, node{})
	t.grow(left, start, split, depth+1, boxes, leafSize)
	t.grow(left+1, split, end, depth+1, boxes, leafSize)
	t.nodes[index] = node{box: t.nodes[left].box.Union(t.nodes[left+1].box), first: int32(left)}
}

// Refit keeps its branches, for boxes that have moved a little. The leaves must be of one item.
func (t *Tree) Refit(boxes []geom.Box) {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if n := &t.nodes[i]; n.count > 0 {
			n.box = boxes[t.items[n.first]]
		} else {
			n.box = t.nodes[n.first].box.Union(t.nodes[n.first+1].box)
		}
	}
}

// partition brings forward the items below the mean, on the axis along which
// they spread most, and counts them.
func partition(items []int32, centres []geom.Vec3) (lower int) {
	var sum, squares geom.Vec3
	origin, share := centres[0], 1/float64(len(centres))
	for _, centre := range centres {
		offset := centre.Sub(origin)
		sum, squares = sum.Add(offset), squares.Add(offset.Mul(offset))
	}
	mean, axis := sum.Scale(share), geom.Vec3{Z: 1}
	if spread := squares.Sub(sum.Mul(mean)); spread.X >= spread.Y && spread.X >= spread.Z {
		axis = geom.Vec3{X: 1}
	} else if spread.Y >= spread.Z {
		axis = geom.Vec3{Y: 1}
	}
	middle := mean.Add(origin).Dot(axis)
	for i, centre := range centres {
		if centre.Dot(axis) < middle {
			centres[i], centres[lower] = centres[lower], centre
			items[i], items[lower] = items[lower], items[i]
			lower++
		}
	}
	return lower
}

// Bounds returns the least box round all.
func (t *Tree) Bounds() geom.Box {
	if len(t.nodes) == 0 {
		return nowhere
	}
	return t.nodes[0].box
}

func (t *Tree) leaf(n *node) []int32 { return t.items[n.first : n.first+n.count] }

// overlap is Box.Overlaps with one branch for its six.
func overlap(a, b *geom.Box) bool {
	return bit(a.Min.X <= b.Max.X)&bit(b.Min.X <= a.Max.X)&
		bit(a.Min.Y <= b.Max.Y)&bit(b.Min.Y <= a.Max.Y)&
		bit(a.Min.Z <= b.Max.Z)&bit(b.Min.Z <= a.Max.Z) != 0
}

func bit(holds bool) uint8 {
	if holds {
		return 1
	}
	return 0
}

// Search visits the items of each leaf that a box overlaps.
func (t *Tree) Search(box geom.Box, visit func(item int32)) {
	if len(t.nodes) == 0 || !overlap(&t.nodes[0].box, &box) {
		return
	}
	var stack [maxDepth + 1]int32
	for depth := 1; depth > 0; {
		depth--
		n := &t.nodes[stack[depth]]
		if n.count > 0 {
			for _, item := range t.leaf(n) {
				visit(item)
			}
			continue
		}
		for child := n.first; child < n.first+2; child++ {
			stack[depth] = child
			depth += int(bit(overlap(&t.nodes[child].box, &box)))
		}
	}
}

// Any reports whether a test holds for some item, of those whose leaves and branches all have boxes that pass another.
func (t *Tree) Any(enters func(geom.Box) bool, holds func(item int32) bool) bool {
	var stack [maxDepth + 2]int32
	for depth := min(len(t.nodes), 1); depth > 0; {
		depth--
		switch n := &t.nodes[stack[depth]]; {
		case !enters(n.box):
		case n.count == 0:
			stack[depth], stack[depth+1], depth = n.first, n.first+1, depth+2
		case slices.ContainsFunc(t.leaf(n), holds):
			return true
		}
	}
	return false
}

// Pairs visits each pair of overlapping items once. The leaves must be of one item.
func (t *Tree) Pairs(visit func(a, b int32)) {
	for i := range t.nodes {
		if n := &t.nodes[i]; n.count == 0 {
			if left, right := &t.nodes[n.first], &t.nodes[n.first+1]; overlap(&left.box, &right.box) {
				t.cross(left, right, visit)
			}
		}
	}
}

// cross visits the pairs with an item under each of two nodes that overlap.
func (t *Tree) cross(a, b *node, visit func(a, b int32)) {
	if a.count > 0 {
		if a, b = b, a; a.count > 0 {
			visit(t.items[a.first], t.items[b.first])
			return
		}
	}
	for child := a.first; child < a.first+2; child++ {
		if n := &t.nodes[child]; overlap(&n.box, &b.box) {
			t.cross(b, n, visit) // swapped, so that they take turns to be opened
		}
	}
}
