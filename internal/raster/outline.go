package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// An outline is four planes, parallel to the sides of the camera's view, pushed
// in until they touch a subject. Where they meet is where the eye must be.
type outline struct {
	left, right, bottom, top float64
	bounds                   geom.Box
}

// spread returns the tangents of half the angles of view, across and up.
func (c *camera) spread() (across, up float64) {
	return float64(c.size.X) / 2 / c.focal, float64(c.size.Y) / 2 / c.focal
}

// outlineOf leaves room for the subject to take only a share of the picture.
func outlineOf(c *camera, s subject, share float64) outline {
	across, up := c.spread()
	o := outline{math.Inf(-1), math.Inf(-1), math.Inf(-1), math.Inf(-1), s.bounds}
	for p := range s.points {
		v := c.local(p)
		o.left, o.right = max(o.left, across*v.Z-v.X), max(o.right, across*v.Z+v.X)
		o.bottom, o.top = max(o.bottom, up*v.Z-v.Y), max(o.top, up*v.Z+v.Y)
	}
	o.push(s.margin, s.margin*c.back.Y) // ground is foreshortened
	tight := *c
	o.place(&tight)
	back := tight.distance * (1/share - 1)
	o.push(back*across, back*up)
	return o
}

// push moves the planes outward by so many metres.
func (o *outline) push(across, up float64) {
	o.left, o.right, o.bottom, o.top = o.left+across, o.right+across, o.bottom+up, o.top+up
}

func (o *outline) include(p outline) {
	o.left, o.right = max(o.left, p.left), max(o.right, p.right)
	o.bottom, o.top = max(o.bottom, p.bottom), max(o.top, p.top)
	o.bounds = o.bounds.Union(p.bounds)
}

// place moves the camera as near as it can be while it sees all within the outline.
func (o *outline) place(c *camera) {
	const nearestSubject = 0.01 // metres
	across, up := c.spread()
	centre := c.back.Dot(o.bounds.Centre())
	back := max((o.left+o.right)/2/across, (o.bottom+o.top)/2/up, centre+nearestSubject)
	c.eye = c.world(geom.Vec3{X: (o.right - o.left) / 2, Y: (o.top - o.bottom) / 2, Z: back})
	c.distance = back - centre
}
