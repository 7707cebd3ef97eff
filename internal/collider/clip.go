package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// clipper finds the points at which two pieces meet. It holds only scratch.
type clipper struct{ window, seen, spare []geom.Vec3 }

// meet appends where the sides that face each other across a parting overlap.
// If the parting is the pieces' own, its nearest point is always among them.
func (k *clipper) meet(to []Point, c *couple, p parting, own bool) []Point {
	start := len(to)
	if !own || c.a.count != 1 && c.b.count != 1 { // a sphere has only its nearest point
		to = k.overlap(to, c, p)
	}
	const same = 2e-4 // m
	for _, point := range to[start:] {
		own = own && point.Gap > p.gap+same
	}
	if own {
		to = append(to, c.nearest(p))
	}
	return to
}

// nearest returns the point of b's surface at which a parting's gap is least.
func (c *couple) nearest(p parting) Point {
	return Point{At: p.onB.Sub(p.normal.Scale(c.b.radius)), Gap: p.gap}
}

// overlap looks along the normal through the squarer of the two faces, at the other.
func (k *clipper) overlap(to []Point, c *couple, p parting) []Point {
	const steepest = 0.3 // the cosine past which a face is too nearly edge-on to look through
	faceA, cosA := c.a.facing(p.normal)
	faceB, cosB := c.b.facing(opposite(c.turn.Undo(p.normal)))
	k.window, k.seen = c.a.outline(k.window[:0], faceA), c.b.outline(k.seen[:0], faceB)
	for i, corner := range k.seen {
		k.seen[i] = c.place(corner)
	}
	if faceA == nil && faceB == nil {
		return k.alongside(to, c, p)
	}
	cosine, throughB := max(cosA, cosB), cosB > cosA
	if cosine < steepest {
		return to
	}
	var plane geom.Vec3
	view := p.normal
	if throughB {
		k.window, k.seen, view, plane = k.seen, k.window, opposite(view), c.turn.Apply(faceB.normal)
	} else {
		plane = faceA.normal
	}
	from := k.window[len(k.window)-1]
	for _, corner := range k.window {
		k.cut(from, corner.Sub(from).Cross(view))
		from = corner
	}
	reach := c.reach(p.normal)
	for _, point := range k.seen {
		between := point.Sub(from).Dot(plane) / cosine
		if gap := between - c.radii(); gap <= reach {
			back := c.b.radius
			if throughB {
				back -= between
			}
			to = append(to, Point{At: point.Sub(p.normal.Scale(back)), Gap: max(gap, p.gap)})
		}
	}
	return to
}

// alongside gives two capsules that lie side by side a point at each end of their shared length.
func (k *clipper) alongside(to []Point, c *couple, p parting) []Point {
	if len(k.window) < 2 || len(k.seen) < 2 {
		return to
	}
	const parallel = 0.995
	along := k.window[1].Sub(k.window[0]).Unit()
	if math.Abs(along.Dot(k.seen[1].Sub(k.seen[0]).Unit())) < parallel {
		return to
	}
	k.cut(k.window[0], opposite(along))
	k.cut(k.window[1], along)
	for _, point := range k.seen {
		if gap := point.Sub(k.window[0]).Across(along).Dot(p.normal) - c.radii(); gap <= c.reach(p.normal) {
			to = append(to, Point{At: point.Sub(p.normal.Scale(c.b.radius)), Gap: max(gap, p.gap)})
		}
	}
	return to
}

// cut keeps what is seen behind a plane (Sutherland and Hodgman 1974).
func (k *clipper) cut(on, outward geom.Vec3) {
	if len(k.seen) == 0 {
		return
	}
	kept, from := k.spare[:0], k.seen[len(k.seen)-1]
	was := from.Sub(on).Dot(outward)
	for i, point := range k.seen {
		is := point.Sub(on).Dot(outward)
		if (was > 0) != (is > 0) && (i > 0 || len(k.seen) > 2) { // a segment has no closing side
			kept = append(kept, from.Lerp(point, was/(was-is)))
		}
		if is <= 0 {
			kept = append(kept, point)
		}
		from, was = point, is
	}
	k.seen, k.spare = kept, k.seen
}
