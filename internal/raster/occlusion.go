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
	// occlusionReach is how far a pixel looks. It is less than a tile, so that a
	// piece darkens only the tiles round its own.
	occlusionReach = tilePixels - weave
)

// occlusionTaps are on the unit disc, closer together near its centre.
var occlusionTaps = func() (taps [weave * weave][weaveTaps]geom.Vec2) {
	for i, p := range spiral(weave * weave * weaveTaps) {
		taps[i%len(taps)][i/len(taps)] = p.Scale(0.08/p.Len() + 0.92*p.Len())
	}
	return taps
}()

// relief is the distance along the view to each pixel of the whole picture.
type relief struct {
	size      image.Point // in pixels
	distances []float32
}

// record copies in the distances of a tile.
func (f *relief) record(t *tile, area image.Rectangle) {
	eachPixel(area, func(i, _ int, x, y float64) {
		f.distances[int(y)/subsamples*f.size.X+int(x)/subsamples] = 1 / t.pixels[i].nearness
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
	// Points are in the camera's axes, from the pixel's own.
	own := float64(f.distances[y*f.size.X+x])
	offset := func(dx, dy int) (geom.Vec3, bool) {
		if uint(x+dx) >= uint(f.size.X) || uint(y+dy) >= uint(f.size.Y) {
			return geom.Vec3{Z: math.Inf(1)}, false
		}
		d := float64(f.distances[(y+dy)*f.size.X+x+dx])
		return geom.Vec3{X: sight.X*(d-own) + float64(dx)*step*d, Y: sight.Y*(d-own) - float64(dy)*step*d, Z: own - d}, true
	}
	// Of two opposite neighbours, the nearer in depth is the likelier on the same face.
	tangent := func(dx, dy int) geom.Vec3 {
		ahead, _ := offset(dx, dy)
		behind, _ := offset(-dx, -dy)
		if math.Abs(behind.Z) < math.Abs(ahead.Z) {
			return behind.Scale(-1)
		}
		return ahead
	}
	n := tangent(0, 1).Cross(tangent(1, 0)).Unit()

	reach := min(float64(f.size.Y)/32, occlusionReach)
	metres := 1.6 * reach * step * own
	falloff, hidden := 1/(metres*metres), 0.0
	for _, tap := range &occlusionTaps[y%weave*weave+x%weave] {
		v, seen := offset(int(tap.X*reach), int(tap.Z*reach))
		// What rises less than 6° is taken for the same surface, or for rounding.
		if rise, square := v.Dot(n), v.Dot(v); seen && rise > 0 && rise*rise > 0.01*square {
			hidden += (rise/math.Sqrt(square) - 0.1) * saturate(1-square*falloff)
		}
	}
	return float32(1 / (1 + 2.6*hidden/weaveTaps))
}
