package collider

import "github.com/jostle/jostle/components/geom"

// convex is the hull of some points, which is its core, grown by a radius.
type convex struct {
	many   []geom.Vec3  // a hull's points
	few    [3]geom.Vec3 // or else those of a sphere, capsule or triangle,
	count  int          // and how many
	radius float64
	centre geom.Vec3 // somewhere well inside
	faces  []face
	loops  []uint8 // the corners of each face in turn, counter-clockwise
}

// face is a flat side. It knows nothing of its neighbours, so no sliver can tangle them.
type face struct {
	normal     geom.Vec3
	offset     float64 // of its plane, along the normal
	corners    cornerSet
	start, end uint16 // in loops
}

// maxCorners is how many corners a hull keeps.
const maxCorners = 128

type cornerSet [maxCorners / 64]uint64

func (s *cornerSet) add(corner int)      { s[corner>>6&1] |= 1 << (corner & 63) }
func (s *cornerSet) has(corner int) bool { return s[corner>>6&1]>>(corner&63)&1 != 0 }

func (c *convex) points() []geom.Vec3 {
	if c.many != nil {
		return c.many
	}
	return c.few[:c.count]
}

// facing returns the face that best faces a direction among those at the
// farthest corner, with the cosine between them. A round piece has none.
func (c *convex) facing(direction geom.Vec3) (best *face, cosine float64) {
	corner, cosine := support(c.points(), direction), -2.0
	for i := range c.faces {
		if f := &c.faces[i]; f.corners.has(corner) {
			if along := f.normal.Dot(direction); along > cosine {
				best, cosine = f, along
			}
		}
	}
	return best, cosine
}

// outline appends the corners of a face, or the whole core if there is no face.
func (c *convex) outline(to []geom.Vec3, f *face) []geom.Vec3 {
	points := c.points()
	if f == nil {
		return append(to, points[:min(2, len(points))]...)
	}
	for _, corner := range c.loops[f.start:f.end] {
		to = append(to, points[corner])
	}
	return to
}
