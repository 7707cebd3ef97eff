package looks

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// PacColor is a pac's own colour.
var PacColor = color.RGBA{255, 208, 20, 255}

var throat = color.RGBA{128, 22, 40, 255}

// PacParts returns a pac of radius 1 that stands on the origin and faces +Z.
// Its mouth is shut at gape 0 and wide at 1. It has so many sides round it.
func PacParts(gape float64, sides int) []Part {
	const chinUp = 8 * geom.Degree // since it is mostly seen from above
	jaw := geom.Lerp(2, 35, gape) * geom.Degree
	rings, centre := sides/2-1, yAxis

	// Each ring runs round the hinge from lip to lip, then in to the hinge itself.
	body := loft(centre.Add(xAxis), centre.Sub(xAxis), rings, sides+2, func(ring, i int) geom.Vec3 {
		radius, x := math.Sincos(turns(ring+1, 2*(rings+1)))
		if i > sides {
			radius = 0
		}
		sin, cos := math.Sincos(chinUp + geom.Lerp(jaw, 2*math.Pi-jaw, float64(i)/float64(sides)))
		return centre.Add(geom.Vec3{X: x, Y: radius * sin, Z: radius * cos})
	})
	skin := sides * (rings + 1)
	parts := []Part{
		{Mesh: &geom.Mesh{Vertices: body.Vertices, Faces: body.Faces[:skin]}},
		{&geom.Mesh{Vertices: body.Vertices, Faces: body.Faces[skin:]}, throat},
	}
	if sides < leastForEyes {
		return parts
	}
	lift := geom.AxisAngle(xAxis, -chinUp-0.7*jaw) // the eyes ride on the upper jaw
	for _, side := range [...]float64{-1, 1} {
		bearing, elevation := side*28*geom.Degree, 33*geom.Degree
		out := toward(bearing, elevation)
		for _, part := range []Part{
			{bead(out.Scale(0.93), geom.Vec3{X: 0.24, Y: 0.29, Z: 0.16}, bearing, elevation, eyeSides(sides)), white},
			{bead(toward(0.93*bearing, 0.95*elevation).Scale(1.04), geom.Vec3{X: 0.15, Y: 0.19, Z: 0.09}, bearing, elevation, eyeSides(sides)), ink},
		} {
			for i, v := range part.Mesh.Vertices {
				part.Mesh.Vertices[i] = centre.Add(lift.Rotate(v))
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// leastForEyes is the fewest sides of a walker that is drawn large enough for eyes to show.
const leastForEyes = 8

func eyeSides(sides int) int { return max(sides/2, 6) }
