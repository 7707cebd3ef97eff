package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg"
	_ "image/png"
	"math"

	"github.com/jostle/jostle/internal/figure"
)

// A texture is an image, and its halvings down to one texel.
type texture struct {
	levels []*image.NRGBA
	wrap   [2]figure.Wrap
}

// newTexture returns nil if the image is broken.
func newTexture(t *figure.Texture) *texture {
	decoded, _, err := image.Decode(bytes.NewReader(t.Encoded))
	if err != nil || decoded.Bounds().Empty() {
		return nil
	}
	level, direct := decoded.(*image.NRGBA) // whose clear texels keep their colour
	if !direct {
		level = image.NewNRGBA(decoded.Bounds())
		draw.Draw(level, level.Rect, decoded, level.Rect.Min, draw.Src)
	}
	made := &texture{[]*image.NRGBA{level}, t.Wrap}
	for level.Rect.Dx()*level.Rect.Dy() > 1 {
		level = halved(level)
		made.levels = append(made.levels, level)
	}
	return made
}

func texel(m *image.NRGBA, x, y int) (rgb, float32) {
	p := m.Pix[y*m.Stride+4*x:][:4]
	return rgb{toLinear[p[0]], toLinear[p[1]], toLinear[p[2]]}, float32(p[3]) / 255
}

func halved(m *image.NRGBA) *image.NRGBA {
	size := m.Rect.Size()
	half := image.NewNRGBA(image.Rect(0, 0, (size.X+1)/2, (size.Y+1)/2))
	for y := range half.Rect.Dy() {
		for x := range half.Rect.Dx() {
			var sum rgb
			var opacity float32
			for k := range 4 {
				colour, alpha := texel(m, min(2*x+k%2, size.X-1), min(2*y+k/2, size.Y-1))
				sum, opacity = sum.add(colour), opacity+alpha
			}
			mean := sum.scale(0.25).sRGB()
			half.SetNRGBA(x, y, color.NRGBA{mean.R, mean.G, mean.B, uint8(opacity*255/4 + 0.5)})
		}
	}
	return half
}

// levelFor returns the one whose texels are about as large as a share of the whole image.
func (t *texture) levelFor(share float64) int {
	size := t.levels[0].Rect.Size()
	_, doublings := math.Frexp(share * float64(size.X*size.Y))
	return min(max(doublings/2, 0), len(t.levels)-1)
}

// at mixes the four texels round a point.
func (t *texture) at(u, v float32, level int) (colour rgb, alpha float32) {
	m := t.levels[level]
	columns, across := straddle(u, m.Rect.Dx(), t.wrap[0])
	rows, down := straddle(v, m.Rect.Dy(), t.wrap[1])
	for k := range 4 {
		c, a := texel(m, columns[k%2], rows[k/2])
		share := across[k%2] * down[k/2]
		colour, alpha = colour.add(c.scale(share)), alpha+a*share
	}
	return colour, alpha
}

// straddle returns the two of n texels that a coordinate lies between, and the share of each.
func straddle(at float32, n int, wrap figure.Wrap) (texels [2]int, shares [2]float32) {
	x := float64(at)
	switch wrap {
	case figure.Repeat:
		x -= math.Floor(x)
	case figure.Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	}
	x = saturate(x)*float64(n) + 0.5
	next := int(x)
	share := float32(x - float64(next))
	if texels = [2]int{max(next-1, 0), min(next, n-1)}; wrap == figure.Repeat && (next == 0 || next == n) {
		texels = [2]int{n - 1, 0}
	}
	return texels, [2]float32{1 - share, share}
}
