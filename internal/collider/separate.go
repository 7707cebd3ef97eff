package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Lengths, in metres.
const (
	precision = 1e-8 // to which a distance is found
	grazing   = 1e-6 // cores that are nearer than this give no trustworthy normal
	clearance = 1e-4 // how far apart overlapping cores are drawn, to be measured
	shallow   = 5e-3 // an overlap within which the last axis is taken to be still near the best
)

// couple is two convex pieces, seen from the frame of the first.
type couple struct {
	a, b   *convex
	turn   Basis // of b
	at     geom.Vec3
	travel geom.Vec3 // of b, in the time that is looked ahead
	margin float64   // a gap that stays wider than this is of no interest
}

// parting is how two pieces are best told apart.
type parting struct {
	normal geom.Vec3 // from a to b
	gap    float64   // negative if they overlap
	onB    geom.Vec3 // the point of b's core where it is least
}

func (c *couple) place(p geom.Vec3) geom.Vec3 { return c.turn.Apply(p).Add(c.at) }

func (c *couple) radii() float64 { return c.a.radius + c.b.radius }

// reach returns the widest gap that is of interest along a normal.
func (c *couple) reach(normal geom.Vec3) float64 { return c.margin + max(0, -c.travel.Dot(normal)) }

// lowest returns the point of B − A that is least far along a direction, and its point of b.
func (c *couple) lowest(direction geom.Vec3) (point, onB geom.Vec3) {
	a, b := c.a.points(), c.b.points()
	onB = c.place(b[support(b, opposite(c.turn.Undo(direction)))])
	return onB.Sub(a[support(a, direction)]), onB
}

// gapAlong returns the gap between the pieces' shadows on a unit axis.
func (c *couple) gapAlong(axis geom.Vec3) float64 {
	point, _ := c.lowest(axis)
	return point.Dot(axis) - c.radii()
}

// guess returns an axis to start from, when none is known.
func (c *couple) guess() geom.Vec3 {
	if axis := c.place(c.b.centre).Sub(c.a.centre).Unit(); axis != (geom.Vec3{}) {
		return axis
	}
	return geom.Vec3{X: 1}
}

// separate returns their parting, and whether its gap is of interest. It starts
// from an axis, which is trusted if it was the answer a moment ago.
//
// Cores that overlap are drawn just apart along the best axis so far, and the
// way between them then is a better axis. That descends to a face of B − A in
// a round or two, and needs neither a list of edges nor an expanding polytope.
func (c *couple) separate(axis geom.Vec3, trusted bool) (p parting, near bool) {
	point, onB := c.lowest(axis)
	radii := c.radii()
	p = parting{axis, point.Dot(axis) - radii, onB}
	if p.gap > c.reach(axis) {
		return p, false
	}
	if !trusted || p.gap+radii < -shallow {
		if found, _, apart := c.distance(point, onB, geom.Vec3{}); apart {
			return found, found.gap <= c.reach(found.normal)
		}
		axis = c.bestFace(axis, p.gap+radii)
		point, onB = c.lowest(axis)
		p = parting{axis, point.Dot(axis) - radii, onB}
	}
	for round := range 6 {
		if round > 0 {
			point, onB = c.lowest(p.normal)
		}
		drawn := max(0, clearance-radii-p.gap)
		found, onFace, apart := c.distance(point, onB, p.normal.Scale(drawn))
		if !apart {
			break
		}
		settled := onFace || drawn == 0 || found.gap < p.gap+grazing
		if p = found; settled {
			break
		}
	}
	return p, p.gap <= c.reach(p.normal)
}

// distance finds the way between the cores when b is shifted, from a first point
// of B − A. The gap is as it is without the shift. It stops early at one of no interest.
func (c *couple) distance(point, onB, shift geom.Vec3) (p parting, onFace, apart bool) {
	var s simplex
	last, radii := math.Inf(1), c.radii()
	for range 48 {
		nearest, nearestOnB, outside := s.add(point.Add(shift), onB)
		length := nearest.Len()
		if !outside || length < grazing {
			return p, false, false
		}
		if length >= last { // rounding has ended the descent, short of any proof
			return p, onFace, p.gap+radii+shift.Dot(p.normal) > 0
		}
		normal := nearest.Scale(1 / length)
		point, onB = c.lowest(normal)
		p, onFace, last = parting{normal, point.Dot(normal) - radii, nearestOnB}, s.count == 3, length
		if length-point.Add(shift).Dot(normal) < precision || p.gap > c.reach(normal) {
			break
		}
	}
	return p, onFace, true
}

// bestFace returns the normal of the face across which the cores overlap least,
// or the axis given if the gap along that is wider.
func (c *couple) bestFace(axis geom.Vec3, gap float64) geom.Vec3 {
	a, b := c.a.points(), c.b.points()
	// No face can show a wider gap than it does to the other's centre, which rules out most.
	centreOfB, centreOfA := c.place(c.b.centre), c.turn.Undo(c.a.centre.Sub(c.at))
	for i := range c.a.faces {
		if f := &c.a.faces[i]; f.normal.Dot(centreOfB)-f.offset > gap {
			deepest := c.place(b[support(b, opposite(c.turn.Undo(f.normal)))])
			if g := f.normal.Dot(deepest) - f.offset; g > gap {
				axis, gap = f.normal, g
			}
		}
	}
	for i := range c.b.faces {
		if f := &c.b.faces[i]; f.normal.Dot(centreOfA)-f.offset > gap {
			normal := opposite(c.turn.Apply(f.normal))
			if g := c.at.Sub(a[support(a, normal)]).Dot(normal) - f.offset; g > gap {
				axis, gap = normal, g
			}
		}
	}
	return axis
}
