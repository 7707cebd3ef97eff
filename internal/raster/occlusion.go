package raster

import (
	"image"
	"math"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/reuse"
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

// A glance is where a pixel looks, in pixels from itself.
type glance struct {
	image.Point
	x, y, length float32
}

// occlusionTaps returns where each pixel of the weave looks: more often near than far.
func occlusionTaps(reach float64) (taps [weave * weave][weaveTaps]glance) {
	for i, p := range spiral(weave * weave * weaveTaps) {
		p = p.Scale(1.5/p.Len() + (reach-1.5)*math.Sqrt(p.Len()))
		x, y := math.Round(p.X), math.Round(p.Z)
		ring := i / len(taps) // alternate rings go first, so that either half spans the reach
		taps[i%len(taps)][ring%2*weaveTaps/2+ring/2] = glance{image.Pt(int(x), int(y)), float32(x), float32(y), float32(math.Hypot(x, y))}
	}
	return taps
}

// relief is the shape of the whole picture, pixel by pixel.
type relief struct {
	size      image.Point
	distances []float32 // along the view
	normals   []f32.Vec // in the camera's axes
	step      float32   // the width of a pixel one metre away
	reach     float64   // how far a pixel looks
	taps      [weave * weave][weaveTaps]glance
}

func (f *relief) reset(c *camera) {
	size := c.size.Div(subsamples)
	f.step = float32(c.pixelWidth(1))
	f.size, f.distances, f.normals = size, reuse.Resized(f.distances, size.X*size.Y), reuse.Resized(f.normals, size.X*size.Y)
	if reach := min(float64(size.Y)/22, occlusionReach); reach != f.reach {
		f.reach, f.taps = reach, occlusionTaps(reach)
	}
}

// record copies in the shape of a tile.
func (f *relief) record(c *camera, t *tile, area image.Rectangle) {
	corner, size := area.Min.Div(subsamples), area.Size().Div(subsamples)
	for row := range size.Y {
		start := (corner.Y+row)*f.size.X + corner.X
		for column := range size.X {
			p := &t.pixels[row*tilePixels+column]
			f.distances[start+column], f.normals[start+column] = 1/p.nearness, f32.Narrow(c.local(p.normal.Wide()))
		}
	}
}

// occlude finds how much sky each pixel of a tile sees, from the relief round it
// (after McGuire and others, "The Alchemy screen-space ambient obscurance algorithm", 2011).
func (f *relief) occlude(c *camera, t *tile, area image.Rectangle) {
	const apron, side = weave / 2, tilePixels + weave - 1
	var open, distance [side][side]float32
	var dimmed [side]uint64 // a bit for each pixel that is not wholly open
	widestGap := float32(c.pixelWidth(8))
	corner, size := area.Min.Div(subsamples), area.Size().Div(subsamples)
	for row := range size.Y + 2*apron {
		for column := range size.X + 2*apron {
			x := min(max(corner.X+column-apron, 0), f.size.X-1)
			y := min(max(corner.Y+row-apron, 0), f.size.Y-1)
			open[row][column], distance[row][column] = f.openness(x, y), f.distances[y*f.size.X+x]
			if open[row][column] < 1 {
				dimmed[row] |= 1 << column
			}
		}
	}
	for row := range size.Y {
		for column := range size.X {
			if (dimmed[row]|dimmed[row+1]|dimmed[row+2])>>column&(1<<weave-1) == 0 {
				t.pixels[row*tilePixels+column].open = 1
				continue
			}
			own := distance[row+apron][column+apron]
			gap := widestGap * own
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
func (f *relief) openness(x, y int) float32 {
	const flat = 0.12 // the sine of a rise that is taken for the same surface
	at := y*f.size.X + x
	own, step, n := f.distances[at], f.step, f.normals[at]
	if n == (f32.Vec{}) {
		return 1
	}
	sightX, sightY := float32(2*x+1-f.size.X)*step/2, float32(f.size.Y-2*y-1)*step/2
	// A tap's rise above the pixel's plane is linear in its distance.
	ahead, across, down := sightX*n.X+sightY*n.Y-n.Z, step*n.X, -step*n.Y
	least := 0.9 * flat * step * own
	// What is much further off than the taps are apart only stands in front.
	metres := 3 * float32(f.reach) * step * own
	falloff, hidden := 1/(metres*metres), float32(0)
	taps := &f.taps[y%weave*weave+x%weave]
	for i := range taps {
		if i == weaveTaps/2 && hidden == 0 {
			return 1 // as most pixels are
		}
		tap := &taps[i]
		if uint(x+tap.X) >= uint(f.size.X) || uint(y+tap.Y) >= uint(f.size.Y) {
			continue
		}
		d := f.distances[at+tap.Y*f.size.X+tap.X]
		deeper := d - own
		rise := deeper*ahead + d*(tap.x*across+tap.y*down)
		if rise < least*tap.length {
			continue
		}
		right, up := sightX*deeper+tap.x*step*d, sightY*deeper-tap.y*step*d
		if square := right*right + up*up + deeper*deeper; rise*rise > flat*flat*square && square*falloff < 1 {
			hidden += (rise/float32(math.Sqrt(float64(square))) - flat) * (1 - square*falloff)
		}
	}
	return 1 / (1 + occlusionStrength*hidden/weaveTaps)
}
