package raster

import (
	"image"

	"github.com/jostle/jostle/components/geom"
)

// A canvas is a tile with figures being drawn over it.
type canvas struct {
	tile   *tile
	area   image.Rectangle
	primed bool // whether the arrays below are in use

	nearness [tileSamples * tileSamples]float32
	paint    [tileSamples * tileSamples]tally // zero where the tile shows
	spots    [tilePixels * tilePixels]spot

	// The figure in hand.
	light       finish
	silhouettes [mostLimbs]silhouette
}

// A spot is a pixel of the tile as the figures' shadows see it.
type spot struct {
	at       geom.Vec3 // from the eye, in the sun's axes
	sun, sky float32   // the shares that the figures leave
	stain    rgb       // the share of each colour that their rings leave
}

func (v *canvas) begin(t *tile, area image.Rectangle) { v.tile, v.area, v.primed = t, area, false }

// prime makes the canvas ready for figures.
func (v *canvas) prime(c *camera) {
	v.primed, v.nearness = true, v.tile.nearness
	clear(v.paint[:])
	centre := c.sun.local(c.ray(0, 0))
	perX, perY := c.sun.local(c.right).Scale(1/c.focal), c.sun.local(c.up).Scale(-1/c.focal)
	eachPixel(v.area, func(i, _ int, x, y float64) {
		ray := centre.Add(perX.Scale(x)).Add(perY.Scale(y))
		v.spots[i] = spot{ray.Scale(1 / float64(v.tile.pixels[i].nearness)), 1, 1, white}
	})
}

// develop writes the finished pixels into the picture.
func (v *canvas) develop(picture *image.RGBA) {
	corner, size := v.area.Min.Div(subsamples), v.area.Size().Div(subsamples)
	for row := range size.Y {
		out := picture.Pix[picture.PixOffset(corner.X, corner.Y+row):]
		for column := range size.X {
			i := row*tilePixels + column
			p := v.tile.pixels[i]
			var paint tally
			if v.primed {
				// However dense the crowd, some light reaches the ground.
				p.sun, p.open = p.sun.scale(v.spots[i].sun), p.open*(0.45+0.55*v.spots[i].sky)
				p.sun, p.sky = p.sun.mul(v.spots[i].stain), p.sky.mul(v.spots[i].stain)
				for y := range subsamples {
					s := v.paint[(row*subsamples+y)*tileSamples+column*subsamples:][:subsamples]
					paint += s[0] + s[1] + s[2]
				}
			}
			light := p.colour()
			if paint != 0 {
				light = paint.over(light)
			}
			*(*[4]uint8)(out[4*column:]) = [4]uint8{toSRGB[level(light.r)], toSRGB[level(light.g)], toSRGB[level(light.b)], 255}
		}
	}
}
