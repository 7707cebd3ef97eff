package looks

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/components/geom"
)

// None of these is yellow, which is the pacs', or the deep blue of the tiles.
var ghostColours = [...]color.RGBA{
	{244, 58, 56, 255},   // red
	{255, 150, 204, 255}, // pink
	{56, 216, 236, 255},  // cyan
	{255, 140, 48, 255},  // orange
	{104, 220, 124, 255}, // green
	{190, 140, 255, 255}, // lilac
}

var iris = color.RGBA{20, 36, 130, 255}

// GhostColor returns a ghost's own colour.
func GhostColor(id uint64) color.RGBA { return ghostColours[id%uint64(len(ghostColours))] }

// GhostParts returns a ghost of about radius 1 that hovers over the origin and
// faces +Z. Its hem moves on by one scallop as ripple goes from 0 to 1. It has
// so many sides round it, best a multiple of twelve.
func GhostParts(ripple float64, sides int) []Part {
	const (
		scallops      = 6
		girth         = 0.9
		hem, shoulder = 0.3, 1.3 // heights
	)
	skirt, dome := max(sides/12, 1), max(sides/6, 2) // rings
	body := loft(yAxis.Scale(hem+0.2), yAxis.Scale(shoulder+girth), skirt+dome, sides, func(ring, i int) geom.Vec3 {
		bearing := turns(i, sides)
		if ring >= skirt {
			sin, cos := math.Sincos(turns(ring-skirt, 4*dome))
			return onRing(bearing, girth*cos, shoulder+girth*sin)
		}
		drop := 1 - float64(ring)/float64(skirt)
		loose, wave := drop*drop, math.Cos(scallops*bearing-2*math.Pi*ripple)
		p := onRing(bearing, girth+loose*(0.08+0.05*wave), geom.Lerp(shoulder, hem, drop)-0.18*loose*wave)
		return p.Sub(zAxis.Scale(0.1 * loose)) // the skirt trails
	})
	parts := []Part{{Mesh: body}}
	if sides < leastForEyes {
		return parts
	}
	head := yAxis.Scale(shoulder)
	for _, side := range [...]float64{-1, 1} {
		bearing, elevation := side*25*geom.Degree, 19*geom.Degree
		ball, pupil := toward(bearing, elevation).Scale(girth-0.06), toward(0.88*bearing, 0.9*elevation).Scale(girth+0.1)
		parts = append(parts,
			Part{bead(head.Add(ball), geom.Vec3{X: 0.31, Y: 0.39, Z: 0.22}, bearing, elevation, eyeSides(sides)), white},
			Part{bead(head.Add(pupil), geom.Vec3{X: 0.17, Y: 0.21, Z: 0.1}, bearing, elevation, eyeSides(sides)), iris})
	}
	return parts
}
