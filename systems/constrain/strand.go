package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/sparse"
)

// strand is a connected piece of a string or hair, which is solved whole. It may branch and loop.
// Each particle is a node of its matrix, and with a bend so is the frame that follows it.
type strand struct {
	particles []int32
	segments  []segment
	pattern   *sparse.Pattern
	own       []sparse.Link // between each particle and its frame
}

type segment struct {
	number int32
	ends   [2]int32          // their nodes
	links  [2][2]sparse.Link // from the first end's particle and frame to the second's
}

// mostCoupled is the most neighbours that a node may have when it is eliminated. A net has more, and would take too long.
const mostCoupled = 24

// findStrands reports whether the thing can be solved whole.
func (t *Thing) findStrands() bool {
	stride := t.nodesPerParticle()
	nodes := make([]int32, len(t.Rest)) // 1 + each particle's first
	for root := range int32(len(t.Rest)) {
		if nodes[root] != 0 {
			continue
		}
		one := strand{particles: []int32{root}}
		nodes[root] = 1
		for i := 0; i < len(one.particles); i++ {
			p := one.particles[i]
			for _, edge := range t.EdgesAt.At(p) {
				if other := t.Other(edge, p); nodes[other] == 0 {
					nodes[other], one.particles = 1+stride*int32(len(one.particles)), append(one.particles, other)
				}
				if ends := t.Edges[edge]; ends[0] == p {
					one.segments = append(one.segments, segment{number: edge, ends: [2]int32{nodes[p] - 1, nodes[ends[1]] - 1}})
				}
			}
		}
		if !one.link(stride) {
			t.strands = nil
			return false
		}
		t.strands = append(t.strands, one)
	}
	return true
}

func (t *Thing) nodesPerParticle() int32 {
	if t.bend != nil {
		return 2
	}
	return 1
}

func (d *strand) link(stride int32) bool {
	var pairs [][2]int32
	for _, s := range d.segments {
		for i := range stride * stride {
			pairs = append(pairs, [2]int32{s.ends[0] + i/stride, s.ends[1] + i%stride})
		}
	}
	nodes := stride * int32(len(d.particles))
	for node := int32(0); node < nodes && stride == 2; node += stride {
		pairs = append(pairs, [2]int32{node, node + 1})
	}
	if d.pattern = sparse.NewPattern(int(nodes), pairs, mostCoupled); d.pattern == nil {
		return false
	}
	for i := range d.segments {
		for j := range stride * stride {
			d.segments[i].links[j/stride][j%stride], pairs = d.pattern.Link(pairs[0][0], pairs[0][1]), pairs[1:]
		}
	}
	for _, pair := range pairs {
		d.own = append(d.own, d.pattern.Link(pair[0], pair[1]))
	}
	return true
}

// direction returns the way that a segment runs at rest.
func (t *Thing) direction(edge int32) geom.Vec3 {
	return t.rest[t.Edges[edge][1]].Sub(t.rest[t.Edges[edge][0]]).Unit()
}

// curvature returns how far a line turns over a segment at rest: by half of the corner at each end, unless it branches there.
func (t *Thing) curvature(edge int32) (turn geom.Vec3) {
	for end, p := range t.Edges[edge] {
		if edges := t.EdgesAt.At(p); len(edges) == 2 {
			in, out := t.rest[p].Sub(t.rest[t.Other(edge, p)]), t.rest[t.Other(edges[0]+edges[1]-edge, p)].Sub(t.rest[p])
			turn = turn.Add(logarithm(geom.Between(in.Unit(), out.Unit())).Scale(float64(end) - 0.5))
		}
	}
	return turn
}

// curl returns the rotation from one frame to the next, as the first sees it. A string's leaves out its twist about a direction.
func (t *Thing) curl(a, b geom.Quat, direction geom.Vec3) geom.Quat {
	turn := a.Inverse().Mul(b)
	if t.Stuff == state.Hair {
		return turn
	}
	return geom.Between(direction, turn.Rotate(direction))
}
