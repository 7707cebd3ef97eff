package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Ray is a segment, as its start and the way from there to its end. Places on it are shares of that way.
type Ray struct{ From, Way geom.Vec3 }

// Simplex returns a point, a segment or a triangle, grown by a radius.
func Simplex(radius float64, corners ...geom.Vec3) Shape {
	s := Shape{convex: convex{radius: radius}}
	s.count = copy(s.few[:], corners)
	for _, corner := range s.few[:s.count] {
		s.centre = s.centre.Add(corner.Scale(1 / float64(s.count)))
	}
	s.bounds = geom.Bound(corners...).Grow(radius)
	return s
}

// Cast returns where a ray first meets the shape, if that is within a share of its way.
// It passes through a convex piece that it starts in.
func (s *Shape) Cast(r Ray, within float64) (share float64, normal geom.Vec3, found bool) {
	share = within
	try := func(piece *convex) {
		if at, outward, met := piece.cast(r, share); met {
			share, normal, found = at, outward, true
		}
	}
	if s.tree == nil {
		try(&s.convex)
		return share, normal, found
	}
	s.tree.Along(r, &share, func(part int32) {
		if s.mesh != nil {
			piece := s.mesh.bare(part)
			try(&piece)
		} else {
			try(&s.parts[part].convex)
		}
	})
	return share, normal, found
}

// cast steps to the plane that parts the point from the piece, again and again. That never overshoots (van den Bergen 2004).
func (c *convex) cast(r Ray, within float64) (share float64, normal geom.Vec3, met bool) {
	const (
		standOff = 4 * grazing // so that the last normal can be trusted
		steps    = 64
	)
	for step := range steps {
		at := r.From.Add(r.Way.Scale(share))
		pair := couple{a: c, b: &convex{few: [3]geom.Vec3{at}, count: 1, centre: at}, turn: BasisOf(geom.Quat{W: 1}), margin: math.MaxFloat64}
		p, _ := pair.separate(pair.guess(), false)
		closing := -p.normal.Dot(r.Way)
		if p.gap <= 2*standOff {
			return share, p.normal, step > 0
		}
		if share += (p.gap - standOff) / closing; !(closing > 0 && share <= within) {
			break
		}
	}
	return 0, normal, false
}

// Crosses reports whether the ray is in a box at some place within a share of its way.
func (r *Ray) Crosses(box *geom.Box, within float64) bool {
	enter, leave := 0.0, within
	clip := func(low, high, from, way float64) {
		if way != 0 {
			a, b := (low-from)/way, (high-from)/way
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if from < low || from > high {
			leave = -1
		}
	}
	const slack = 1e-4 // a ray stops just short of what it meets
	clip(box.Min.X-slack, box.Max.X+slack, r.From.X, r.Way.X)
	clip(box.Min.Y-slack, box.Max.Y+slack, r.From.Y, r.Way.Y)
	clip(box.Min.Z-slack, box.Max.Z+slack, r.From.Z, r.Way.Z)
	return enter <= leave
}

// Along visits the items of each leaf that a ray crosses within a share of its way, which the visitor may lessen.
func (t *Tree) Along(r Ray, within *float64, visit func(item int32)) {
	var stack [maxDepth + 1]int32
	for depth := min(len(t.nodes), 1); depth > 0; {
		depth--
		n := &t.nodes[stack[depth]]
		if !r.Crosses(&n.box, *within) {
			continue
		}
		if n.count > 0 {
			for _, item := range t.leaf(n) {
				visit(item)
			}
			continue
		}
		near, far := n.first, n.first+1
		if t.nodes[far].box.Centre().Sub(t.nodes[near].box.Centre()).Dot(r.Way) < 0 {
			near, far = far, near
		}
		stack[depth], stack[depth+1] = far, near
		depth += 2
	}
}
