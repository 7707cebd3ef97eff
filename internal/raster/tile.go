package raster

import (
	"image"

	"github.com/jostle/jostle/internal/f32"
)

const (
	subsamples      = 3 // along each side of a pixel
	samplesPerPixel = subsamples * subsamples
	tilePixels      = 32 // along each side of a tile, which then fits a core's cache
	tileSamples     = tilePixels * subsamples
)

// A tile is a square of the picture without its figures. Depth is kept for each
// sample and light for each pixel.
type tile struct {
	nearness [tileSamples * tileSamples]float32
	pixels   [tilePixels * tilePixels]pixel
	backmost float32 // no sample is less near
}

// A pixel keeps the light that it reflects from sun and sky apart, so that a
// later shadow can take the one and leave the other.
type pixel struct {
	sun, sky rgb
	normal   f32.Vec // at its centre; zero if nothing is to shade it
	nearness float32 // at its centre
	open     float32 // the share of the sky that nothing near hides
}

// colour returns the light from a pixel. Occlusion takes some sun as well, for
// the look of clay.
func (p *pixel) colour() rgb { return p.sky.scale(p.open).add(p.sun.scale(0.5 + 0.5*p.open)) }

// eachPixel visits the pixels of a tile's area, with the index of each and of
// its first sample, and the position of its centre.
func eachPixel(area image.Rectangle, visit func(pixel, sample int, x, y float64)) {
	for row := range area.Dy() / subsamples {
		y := float64(area.Min.Y+row*subsamples) + subsamples/2.
		for column := range area.Dx() / subsamples {
			x := float64(area.Min.X+column*subsamples) + subsamples/2.
			visit(row*tilePixels+column, (row*tileSamples+column)*subsamples, x, y)
		}
	}
}
