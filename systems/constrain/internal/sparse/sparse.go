// Package sparse solves symmetric, positive definite systems of 3 by 3 blocks.
// It eliminates the node with fewest neighbours first, so a chain or a tree takes linear time.
package sparse

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Pattern is which nodes are coupled, and the order in which to eliminate them.
type Pattern struct {
	order  []int32
	rank   []int32 // by node: its place in the order
	starts []int32 // by rank: its first link
	later  []int32 // by link: the node, later in the order, that it leads to
	fills  []Link  // for each two links of each node in turn, the link between their ends
}

// Link is where the block between two nodes is kept.
type Link struct {
	index      int32
	transposed bool
}

// Reversed returns the link the other way.
func (l Link) Reversed() Link { return Link{l.index, !l.transposed} }

// NewPattern returns that of some coupled pairs, or nil if a node has more than so many neighbours by its turn.
func NewPattern(nodes int, pairs [][2]int32, most int) *Pattern {
	around := make([][]int32, nodes)
	join := func(a, b int32) {
		if a != b && !slices.Contains(around[a], b) {
			around[a], around[b] = append(around[a], b), append(around[b], a)
		}
	}
	for _, pair := range pairs {
		join(pair[0], pair[1])
	}
	p := &Pattern{rank: slices.Repeat([]int32{-1}, nodes), starts: []int32{0}}
	byDegree := make([][]int32, most+1) // with stale entries, which are passed over
	offer := func(node int32) {
		if degree := len(around[node]); degree <= most {
			byDegree[degree] = append(byDegree[degree], node)
		}
	}
	for node := range int32(nodes) {
		offer(node)
	}
	for len(p.order) < nodes {
		degree := slices.IndexFunc(byDegree, func(nodes []int32) bool { return len(nodes) > 0 })
		if degree < 0 {
			return nil
		}
		node := byDegree[degree][len(byDegree[degree])-1]
		if byDegree[degree] = byDegree[degree][:len(byDegree[degree])-1]; p.rank[node] >= 0 || len(around[node]) != degree {
			continue
		}
		p.rank[node], p.order = int32(len(p.order)), append(p.order, node)
		p.later = append(p.later, around[node]...)
		p.starts = append(p.starts, int32(len(p.later)))
		for _, a := range around[node] {
			around[a] = slices.DeleteFunc(around[a], func(b int32) bool { return b == node })
			for _, b := range around[node] {
				join(a, b)
			}
			offer(a)
		}
	}
	for rank := range p.order {
		later := p.later[p.starts[rank]:p.starts[rank+1]]
		for i, a := range later {
			for _, b := range later[:i] {
				p.fills = append(p.fills, p.Link(a, b))
			}
		}
	}
	return p
}

// Link returns the place of the block in one node's row and another's column. They must be coupled.
func (p *Pattern) Link(row, column int32) Link {
	transposed := p.rank[row] < p.rank[column]
	if transposed {
		row, column = column, row
	}
	start := p.starts[p.rank[column]]
	return Link{start + int32(slices.Index(p.later[start:], row)), transposed}
}

// System is the numbers of A·x = b. One may serve many patterns in turn.
type System struct {
	Diagonal []Mat
	Right    []geom.Vec3 // b, which Solve replaces with x
	links    []Mat
	scaled   []Mat
}

// Reset makes it all zeros, for a pattern.
func (s *System) Reset(p *Pattern) {
	s.Diagonal = append(s.Diagonal[:0], make([]Mat, len(p.order))...)
	s.Right = append(s.Right[:0], make([]geom.Vec3, len(p.order))...)
	s.links = append(s.links[:0], make([]Mat, len(p.later))...)
}

// Couple adds a multiple of a block at a link.
func (s *System) Couple(at Link, block *Mat, times float64) {
	if at.transposed {
		flipped := block.transposed()
		block = &flipped
	}
	s.links[at.index].Add(block, times)
}

// Join adds a spring between two linked nodes, with a symmetric stiffness, which pulls the first with a force.
func (s *System) Join(a, b int32, between Link, stiffness *Mat, force geom.Vec3) {
	s.Diagonal[a].Add(stiffness, 1)
	s.Diagonal[b].Add(stiffness, 1)
	s.links[between.index].Add(stiffness, -1)
	s.Right[a], s.Right[b] = s.Right[a].Add(force), s.Right[b].Sub(force)
}

// Solve solves it, which uses up its matrix.
func (s *System) Solve(p *Pattern) {
	fills := p.fills
	for rank, node := range p.order {
		pivot := s.Diagonal[node].factor()
		later, links := p.later[p.starts[rank]:p.starts[rank+1]], s.links[p.starts[rank]:p.starts[rank+1]]
		s.Right[node], s.scaled = pivot.solve(s.Right[node]), s.scaled[:0]
		for i, a := range later {
			link := &links[i]
			s.scaled = append(s.scaled, Mat{pivot.solve(link[0]), pivot.solve(link[1]), pivot.solve(link[2])})
			s.Right[a] = s.Right[a].Sub(link.Apply(s.Right[node]))
			subtractProduct(&s.Diagonal[a], &s.scaled[i], link)
			for j, fill := range fills[:i] {
				if fill.transposed {
					subtractProduct(&s.links[fill.index], &links[j], &s.scaled[i])
				} else {
					subtractProduct(&s.links[fill.index], &s.scaled[i], &links[j])
				}
			}
			fills = fills[i:]
		}
		copy(links, s.scaled)
	}
	for rank, node := range slices.Backward(p.order) {
		for link := p.starts[rank]; link < p.starts[rank+1]; link++ {
			s.Right[node] = s.Right[node].Sub(s.links[link].mix(s.Right[p.later[link]]))
		}
	}
}

// subtractProduct takes a·bᵀ from m.
func subtractProduct(m, a, b *Mat) {
	for i := range m {
		m[i] = m[i].Sub(geom.Vec3{X: a[i].Dot(b[0]), Y: a[i].Dot(b[1]), Z: a[i].Dot(b[2])})
	}
}
