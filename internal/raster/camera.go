package raster

import (
	"image"

	"github.com/jostle/jostle/components/geom"
)

// A camera sees in perspective. Its picture is measured in samples from the top
// left corner, and its depth as nearness: one over the distance along the view,
// which is linear across a flat face, and greater for what hides the rest.
type camera struct {
	axes
	sun   axes // back points at the sun
	eye   geom.Vec3
	size  image.Point
	focal float64 // in samples
	// distance is to the subject, and sets the scale of shadows and the grid.
	distance float64
}

// project returns where p is in the picture, with its nearness as Z. That is
// not positive behind the eye.
func (c *camera) project(p geom.Vec3) geom.Vec3 { return c.flatten(c.local(p.Sub(c.eye))) }

// flatten does the same for a point from the eye, in the camera's axes.
func (c *camera) flatten(v geom.Vec3) geom.Vec3 {
	nearness := -1 / v.Z
	zoom := c.focal * nearness
	return geom.Vec3{X: float64(c.size.X)/2 + v.X*zoom, Y: float64(c.size.Y)/2 - v.Y*zoom, Z: nearness}
}

// sees reports whether p is in the picture.
func (c *camera) sees(p geom.Vec3) bool {
	at := c.project(p)
	return at.Z > 0 && at.X >= 0 && at.Y >= 0 && at.X <= float64(c.size.X) && at.Y <= float64(c.size.Y)
}

// sight returns, in the camera's axes, the point one metre deep at (x, y).
func (c *camera) sight(x, y float64) geom.Vec3 {
	return geom.Vec3{X: (x - float64(c.size.X)/2) / c.focal, Y: (float64(c.size.Y)/2 - y) / c.focal, Z: -1}
}

// ray returns the same in the world's axes.
func (c *camera) ray(x, y float64) geom.Vec3 { return c.world(c.sight(x, y)) }

// unproject is the inverse of project.
func (c *camera) unproject(x, y, nearness float64) geom.Vec3 {
	return c.eye.Add(c.ray(x, y).Scale(1 / nearness))
}

// pixelWidth returns the metres that a pixel spans at a distance.
func (c *camera) pixelWidth(distance float64) float64 { return distance * subsamples / c.focal }

// projection returns project in the form that meshes are drawn with.
func (c *camera) projection() projection {
	forward := c.back.Scale(-1)
	fromEye := func(v geom.Vec3) affine { return affine{v, -v.Dot(c.eye)} }
	return projection{
		x:     fromEye(c.right.Scale(c.focal).Add(forward.Scale(float64(c.size.X) / 2))),
		y:     fromEye(c.up.Scale(-c.focal).Add(forward.Scale(float64(c.size.Y) / 2))),
		w:     fromEye(forward),
		depth: affine{offset: 1},
		// A line on a surface is brought two pixels' width toward the eye.
		lineWidth: 1.7 * subsamples,
		lineLift:  2 * subsamples / c.focal,
	}
}
