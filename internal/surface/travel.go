package surface

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// AtEdge is what a traveller does at an open edge.
type AtEdge bool

const (
	Stop   AtEdge = false
	Bounce AtEdge = true
)

// mostCrossings ends a journey that is going round and round a vertex, or is absurdly long.
const mostCrossings = 4096

// Travel moves a place in a straight line over the skin, as if each triangle
// that it meets were unfolded flat. It knows only the triangles that it passes,
// so it cannot jump to a part that is merely close. The way is a unit vector in the
// plane of the place's triangle. Travel returns the way at the end, and the distance gone.
func (k *Skin) Travel(p *Place, way geom.Vec3, distance float64, atEdge AtEdge) (geom.Vec3, float64) {
	left, entered, normal := distance, open, k.Flat(p.Triangle)
	for range mostCrossings {
		c := k.corners(p.Triangle)
		exit, reach := firstExit(&c, normal, p.At, way, entered)
		if exit == open || reach >= left {
			// Rounding must not lift it off the triangle, a little every tick.
			p.At = c[0].Add(p.At.Add(way.Scale(left)).Sub(c[0]).Across(normal))
			return way, distance
		}
		p.At, left = p.At.Add(way.Scale(reach)), left-reach

		edge := c[(exit+1)%3].Sub(c[exit]).Unit()
		along, across := way.Dot(edge), -way.Dot(normal.Cross(edge))
		inward := normal.Cross(edge)
		if next, side := k.beyond(p.Triangle, exit, p.At); next != open {
			p.Triangle, entered, normal = next, side, k.Flat(next)
			inward = edge.Cross(normal)
		} else if atEdge == Bounce {
			entered = exit
		} else {
			break
		}
		way = edge.Scale(along).Add(inward.Scale(across)).Across(normal).Unit()
	}
	return way, distance - left
}

// firstExit returns the side by which a line leaves a triangle, and how far on that is.
func firstExit(c *[3]geom.Vec3, normal, from, way geom.Vec3, entered int) (exit int, reach float64) {
	exit, reach = open, math.Inf(1)
	for side := range c {
		inward := normal.Cross(c[(side+1)%3].Sub(c[side]))
		if leaving := -way.Dot(inward); leaving > 0 && side != entered {
			if distance := max(from.Sub(c[side]).Dot(inward), 0) / leaving; distance < reach {
				exit, reach = side, distance
			}
		}
	}
	return exit, reach
}

// beyond returns the triangle and side that lie over a side at a point, passing through any slivers.
func (k *Skin) beyond(t int32, side int, at geom.Vec3) (int32, int) {
	const mostSlivers = 16
	for range mostSlivers {
		next := k.triangles[t].beyond[side]
		if next == open {
			break
		}
		t, side = next/3, int(next%3)
		if k.area(t) != (geom.Vec3{}) {
			return t, side
		}
		// A sliver's corners are in a line. The way on is the other side that spans the point.
		c, first := k.corners(t), (side+1)%3
		side = (side + 2) % 3
		if c[first].Sub(at).Dot(c[side].Sub(at)) <= 0 {
			side = first
		}
	}
	return open, 0
}
