package shape

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/jostle/jostle/components/geom"
)

// corner is a vertex of a polygon laid flat, linked to those not yet clipped.
type corner struct {
	at         geom.Vec2
	vertex     int32
	prev, next *corner
	clipped    bool
}

// clipEars appends triangles cut from a face (Meisters 1975) and returns the
// polygon that is left: a triangle, unless the face crosses itself or has no area.
func clipEars(triangles [][3]int32, vertices []geom.Vec3, face []int32) ([][3]int32, []int32) {
	corners := flatten(vertices, face)
	var queue, dents []*corner
	for i := range corners {
		c := &corners[i]
		queue = append(queue, c)
		if !c.convex() {
			dents = append(dents, c)
		}
	}
	slices.SortStableFunc(dents, func(a, b *corner) int { return cmp.Compare(a.at.X, b.at.X) })

	// Clipping an ear can make ears only of its two neighbours.
	for left := len(corners); left > 3 && len(queue) > 0; queue = queue[1:] {
		if c := queue[0]; !c.clipped && c.convex() && !c.covers(dents) {
			triangles = append(triangles, [3]int32{c.prev.vertex, c.vertex, c.next.vertex})
			c.prev.next, c.next.prev, c.clipped = c.next, c.prev, true
			queue = append(queue, c.prev, c.next)
			left--
		}
	}
	var rest []int32
	for _, c := range corners {
		if !c.clipped {
			rest = append(rest, c.vertex)
		}
	}
	return triangles, rest
}

// flatten lays a face in its own plane, turning the way that Vec2.Cross calls positive.
func flatten(vertices []geom.Vec3, face []int32) []corner {
	normal := FaceNormal(vertices, face)
	across := geom.Vec3{X: 1}
	if math.Abs(normal.X) > 0.5 {
		across = geom.Vec3{Y: 1}
	}
	u := normal.Cross(across).Unit()
	v := normal.Cross(u)

	corners := make([]corner, len(face))
	for i, vertex := range face {
		p := vertices[vertex].Sub(vertices[face[0]])
		corners[i] = corner{at: geom.Vec2{X: p.Dot(u), Z: p.Dot(v)}, vertex: vertex}
	}
	corners = slices.CompactFunc(corners, func(a, b corner) bool { return a.at == b.at })
	if n := len(corners); n > 1 && corners[0].at == corners[n-1].at {
		corners = corners[:n-1]
	}
	for i := range corners {
		c, next := &corners[i], &corners[(i+1)%len(corners)]
		c.next, next.prev = next, c
	}
	return corners
}

func (c *corner) convex() bool { return turnsLeft(c.prev.at, c.at, c.next.at) }

// covers reports whether the triangle at c has one of the dents, which are sorted by X, in or on it.
func (c *corner) covers(dents []*corner) bool {
	p, q, r := c.prev.at, c.at, c.next.at
	low, high := min(p.X, q.X, r.X)-Touch, max(p.X, q.X, r.X)+Touch
	first := sort.Search(len(dents), func(i int) bool { return dents[i].at.X >= low })
	for _, dent := range dents[first:] {
		at := dent.at
		if at.X > high {
			break
		}
		// A face with a hole visits both ends of the bridge to it twice.
		if dent.clipped || at == p || at == q || at == r {
			continue
		}
		if !turnsLeft(p, r, at) && !turnsLeft(r, q, at) && !turnsLeft(q, p, at) {
			return true
		}
	}
	return false
}

// turnsLeft reports whether the path a, b, c turns left by more than rounding error.
func turnsLeft(a, b, c geom.Vec2) bool {
	ab, ac := b.Sub(a), c.Sub(a)
	return ab.Cross(ac) > thinnest*(ab.Dot(ab)+ac.Dot(ac))
}
