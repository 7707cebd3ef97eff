package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// AsSphere makes the queries and Bounds those of a true sphere. Call it before sharing the shape.
func (s *Shape) AsSphere(r float64, at geom.Vec3) {
	r = math.Abs(r)
	s.form, s.Bounds = &sphere{at, r}, geom.Bound(at).Grow(r)
}

type sphere struct {
	at geom.Vec3
	r  float64
}

func (s *sphere) solid() bool { return true }

func (s *sphere) contains(p geom.Vec3) bool {
	return squareDistance(p, s.at) <= (s.r+Touch)*(s.r+Touch)
}

func (s *sphere) closest(p geom.Vec3) geom.Vec3 {
	return s.at.Add(atRadius(p.Sub(s.at), s.r))
}

func (s *sphere) ray(from, direction geom.Vec3, length float64) (float64, bool) {
	return ballSpan(from.Sub(s.at), direction, s.r).firstHit(length)
}

// AsCylinder makes the queries and Bounds those of a true cylinder, whose axis
// is Y before it is turned. Call it before sharing the shape.
func (s *Shape) AsCylinder(r, h float64, turn geom.Quat, at geom.Vec3) {
	c := &cylinder{newPose(turn, at), math.Abs(r), float64(math.Abs(h) / 2)}
	rim := c.x.Mul(c.x).Add(c.z.Mul(c.z))
	rim = geom.Vec3{X: math.Sqrt(rim.X), Y: math.Sqrt(rim.Y), Z: math.Sqrt(rim.Z)}
	s.form, s.Bounds = c, boxAbout(at, rim.Scale(c.r).Add(abs(c.y).Scale(c.half)))
}

type cylinder struct {
	pose
	r, half float64
}

func (c *cylinder) solid() bool { return true }

func (c *cylinder) contains(p geom.Vec3) bool {
	p = c.local(p)
	return math.Abs(p.Y) <= c.half+Touch && p.Flat().Dot(p.Flat()) <= (c.r+Touch)*(c.r+Touch)
}

func (c *cylinder) closest(p geom.Vec3) geom.Vec3 {
	p = c.local(p)
	if underWall := c.r - p.Flat().Len(); underWall > 0 && c.half-math.Abs(p.Y) < underWall {
		return c.world(p.Flat().At(math.Copysign(c.half, p.Y)))
	}
	return c.world(atRadius(p.Flat().At(0), c.r).Flat().At(geom.Clamp(p.Y, -c.half, c.half)))
}

func (c *cylinder) ray(from, direction geom.Vec3, length float64) (float64, bool) {
	p, d := c.local(from), c.localDirection(direction)
	return ballSpan(p.Flat().At(0), d.Flat().At(0), c.r).within(slabSpan(p.Y, d.Y, c.half)).firstHit(length)
}

// atRadius returns v at length r, along +X if it has no direction.
func atRadius(v geom.Vec3, r float64) geom.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Scale(r / length)
	}
	return geom.Vec3{X: r}
}
