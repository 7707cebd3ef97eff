package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/components/geom"
)

const (
	// Each pixel of a square this wide looks in different directions, and a blur
	// of the same width then pools them without a trace of the pattern.
	weave     = 3
	weaveTaps = 12
	// occlusionReach is the farthest that a pixel looks. It is less than a tile, so that a
	// piece darkens only the tiles round its own.
	occlusionReach    = tilePixels - weave
	occlusionStrength = 3.2
)

// occlusionTaps returns where each pixel of the weave looks: more often near than far.
func occlusionTaps(reach float64) (taps [weave * weave][weaveTaps]image.Point) {
	for i, p := range spiral(weave * weave * weaveTaps) {
		p = p.Scale(1.5/p.Len() + (reach-1.5)*math.Sqrt(p.Len()))
		taps[i%len(taps)][i/len(taps)] = image.Pt(int(math.Round(p.X)), int(math.Round(p.Z)))
	}
	return taps
}

// relief is the shape of the whole picture, pixel by pixel.
type relief struct {
	size      image.Point
	distances []float32 // along the view
	normals   []normal
	reach     float64 // how far a pixel looks
	taps      [weave * weave][weaveTaps]image.Point
}

func (f *relief) reset(size image.Point) {
	f.size, f.distances, f.normals = size, resize(f.distances, size.X*size.Y), resize(f.normals, size.X*size.Y)
	f.reach = min(float64(size.Y)/22, occlusionReach)
	f.taps = occlusionTaps(f.reach)
}

// record copies in the shape of a tile.
func (f *relief) record(t *tile, area image.Rectangle) {
	eachPixel(area, func(i, _ int, x, y float64) {
		at := int(y)/subsamples*f.size.X + int(x)/subsamples
		f.distances[at], f.normals[at] = 1/t.pixels[i].nearness, t.pixels[i].normal
	})
}

// occlude finds how much sky each pixel of a tile sees, from the relief round it
// (after McGuire and others, "The Alchemy screen-space ambient obscurance algorithm", 2011).
func (f *relief) occlude(c *camera, t *tile, area image.Rectangle) {
	const apron, side = weave / 2, tilePixels + weave - 1
	var open, distance [side][side]float32
	corner, size := area.Min.Div(subsamples), area.Size().Div(subsamples)
	for row := range size.Y + 2*apron {
		for column := range size.X + 2*apron {
			x := min(max(corner.X+column-apron, 0), f.size.X-1)
			y := min(max(corner.Y+row-apron, 0), f.size.Y-1)
			open[row][column], distance[row][column] = f.openness(c, x, y), f.distances[y*f.size.X+x]
		}
	}
	for row := range size.Y {
		for column := range size.X {
			own := distance[row+apron][column+apron]
			gap := float32(8 * c.pixelWidth(float64(own)))
			var sum, weights float32
			for y := row; y < row+weave; y++ {
				for x := column; x < column+weave; x++ {
					// Across a silhouette the blur only smooths the edge.
					weight := float32(1)
					if d := distance[y][x] - own; d*d > gap*gap {
						weight = 0.3
					}
					sum, weights = sum+weight*open[y][x], weights+weight
				}
			}
			t.pixels[row*tilePixels+column].open = sum / weights
		}
	}
}

// openness is a noisy estimate for one pixel.
func (f *relief) openness(c *camera, x, y int) float32 {
	sight, step := c.sight((float64(x)+0.5)*subsamples, (float64(y)+0.5)*subsamples), c.pixelWidth(1)
	own, n := float64(f.distances[y*f.size.X+x]), c.local(f.normals[y*f.size.X+x].vec())
	// What is much further off than the taps are apart only stands in front.
	metres := 3 * f.reach * step * own
	falloff, hidden := 1/(metres*metres), 0.0
	for _, tap := range &f.taps[y%weave*weave+x%weave] {
		if uint(x+tap.X) >= uint(f.size.X) || uint(y+tap.Y) >= uint(f.size.Y) {
			continue
		}
		d := float64(f.distances[(y+tap.Y)*f.size.X+x+tap.X])
		v := geom.Vec3{X: sight.X*(d-own) + float64(tap.X)*step*d, Y: sight.Y*(d-own) - float64(tap.Y)*step*d, Z: own - d}
		const flat = 0.12 // the sine of a rise that is taken for the same surface
		if rise, square := v.Dot(n), v.Dot(v); rise*math.Abs(rise) > flat*flat*square {
			hidden += (rise/math.Sqrt(square) - flat) * saturate(1-square*falloff)
		}
	}
	return float32(1 / (1 + occlusionStrength*hidden/weaveTaps))
}
