package raster

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

const (
	fieldOfView = 24 * geom.Degree // from top to bottom of a 16:9 picture
	// The camera looks further down on a flat subject than on a tall one. The top
	// of the picture stays below the horizon, so every ray meets the backdrop.
	highestView, lowestView = 36 * geom.Degree, 22 * geom.Degree
	// filled is the share of the picture's width or height that the subject takes.
	filled = 0.95
	// slack is the share that it takes after the camera has had to draw back.
	slack = 0.72
)

// bearings are the three-quarter views to choose from, from +Z toward +X.
var bearings = [...]float64{28 * geom.Degree, 62 * geom.Degree}

// framing decides where the camera stands.
type framing struct {
	started bool
	settled bool    // whether there has been anything to look at
	held    outline // all that the camera has undertaken to show
}

// follow places the camera if need be, and reports whether it did.
func (f *framing) follow(c *camera, s *set, figures []Figure, pieces []instance) (moved bool) {
	// What has fallen off the world is not followed down.
	staged, lowest := s.floor || len(s.instances) > 0, math.Inf(-1)
	if staged && f.settled {
		lowest = s.base - 0.02*c.distance
	}
	cast := castPoints(figures, pieces, lowest)
	switch {
	case !f.settled:
		subject := subjectPoints(s.instances, cast, tallest(figures))
		if f.settled = !bound(subject).Empty(); !f.settled {
			if f.started && staged == s.floor && geom.Finite(s.base) {
				return false
			}
			subject = boxPoints(geom.Box{Min: geom.Vec3{X: -5, Z: -5}, Max: geom.Vec3{X: 5, Z: 5}})
		}
		f.started = true
		f.compose(c, subject)
	case escaping(c, figures, pieces, lowest):
		wider := outlineOf(c, cast, slack)
		f.held.include(wider)
		f.held.place(c)
	case geom.Finite(s.base):
		return false
	}
	if !staged {
		s.base = f.held.bounds.Min.Y
	}
	return true
}

// compose takes the bearing from which the subject looks largest.
func (f *framing) compose(c *camera, subject points) {
	size := bound(subject).Size()
	elevation := geom.Lerp(highestView, lowestView, smoothstep(0.15, 0.8, size.Y/size.Flat().Len()))
	trial := *c
	for i, bearing := range bearings {
		trial.axes, trial.sun = lookingFrom(bearing, elevation), lookingFrom(bearing+sunBearing, sunElevation)
		held := outlineOf(&trial, subject, filled)
		held.place(&trial)
		if i == 0 || trial.distance < 0.95*c.distance {
			*c, f.held = trial, held
		}
	}
}

// escaping reports whether any figure is out of view, or a quarter of the
// pieces: a few flying splinters are not worth losing the wall for.
func escaping(c *camera, figures []Figure, pieces []instance, lowest float64) bool {
	for i := range figures {
		if f := &figures[i]; f.visible() && f.Position.Y >= lowest && !c.sees(f.Position) {
			return true
		}
	}
	gone := 0
	for i := range pieces {
		if p := pieces[i].place(pieces[i].bounds.Centre()); p.Y >= lowest && !c.sees(p) {
			gone++
		}
	}
	return 4*gone > len(pieces)
}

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
func outlineOf(c *camera, subject points, share float64) outline {
	across, up := c.spread()
	o := outline{math.Inf(-1), math.Inf(-1), math.Inf(-1), math.Inf(-1), bound(subject)}
	for p := range subject {
		v := c.local(p)
		o.left, o.right = max(o.left, across*v.Z-v.X), max(o.right, across*v.Z+v.X)
		o.bottom, o.top = max(o.bottom, up*v.Z-v.Y), max(o.top, up*v.Z+v.Y)
	}
	tight := *c
	o.place(&tight)
	back := tight.distance * (1/share - 1)
	o.left, o.right, o.bottom, o.top = o.left+back*across, o.right+back*across, o.bottom+back*up, o.top+back*up
	return o
}

func (o *outline) include(p outline) {
	*o = outline{max(o.left, p.left), max(o.right, p.right), max(o.bottom, p.bottom), max(o.top, p.top), o.bounds.Union(p.bounds)}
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
