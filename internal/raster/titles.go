package raster

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

var (
	inkColour  = image.NewUniform(color.RGBA{44, 52, 66, 255})
	cardColour = color.RGBA{252, 252, 250, 255}
)

// titles writes the caption at the top left of a picture and the legend at the
// bottom left, each on a card: corners that a three-quarter view leaves empty.
type titles struct {
	face font.Face
	em   int // in pixels
}

func (t *titles) draw(picture *image.RGBA, caption string, legend []Swatch) {
	if caption == "" && len(legend) == 0 {
		return
	}
	size := picture.Rect.Size()
	if t.face == nil {
		t.em = max(min(size.X*9/16, size.Y)/42, 9)
		t.face = newFace(t.em)
	}
	if caption != "" {
		var lines []Swatch
		for line := range strings.SplitSeq(caption, "\n") {
			lines = append(lines, Swatch{Label: line})
		}
		t.card(picture, t.em, lines, false)
	}
	if room := max(size.Y*2/3/t.leading(), 2); len(legend) > room {
		more := Swatch{fmt.Sprintf("and %d more", len(legend)-room+1), cardColour}
		legend = append(legend[:room-1:room-1], more)
	}
	if len(legend) > 0 {
		t.card(picture, size.Y-t.em-t.cardHeight(len(legend)), legend, true)
	}
}

func newFace(em int) font.Face {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(em), DPI: 72})
	if err != nil {
		panic(err)
	}
	return face
}

func (t *titles) leading() int             { return t.em * 3 / 2 }
func (t *titles) cardHeight(lines int) int { return lines*t.leading() + t.em*2/3 }

// card draws lines of text, each after a dot of its colour if they are dotted.
func (t *titles) card(picture *image.RGBA, top int, lines []Swatch, dotted bool) {
	padding, dot, indent, width := t.em*5/6, t.em*5/6, 0, 0
	if dotted {
		indent = dot + t.em/2
	}
	for _, line := range lines {
		width = max(width, font.MeasureString(t.face, line.Label).Ceil())
	}
	left := t.em + padding
	box := image.Rect(t.em, top, left+indent+width+padding, top+t.cardHeight(len(lines)))
	fillRounded(picture, box, float64(t.em)/2, cardColour, 0.88)

	pen := font.Drawer{Dst: picture, Src: inkColour, Face: t.face}
	for i, line := range lines {
		middle := top + t.em/3 + i*t.leading() + t.leading()/2
		if dotted {
			fillRounded(picture, image.Rect(0, 0, dot, dot).Add(image.Pt(left, middle-dot/2)), float64(dot)/2, line.Color, 1)
		}
		pen.Dot = fixed.P(left+indent, middle+(t.em*3+4)/8)
		pen.DrawString(line.Label)
	}
}

// fillRounded blends in a rectangle with round, smooth corners.
func fillRounded(picture *image.RGBA, box image.Rectangle, radius float64, colour color.RGBA, opacity float64) {
	// past returns how far a pixel's centre is beyond the straight part of a side.
	past := func(at, low, high int) float64 {
		return max(float64(low-at)+radius-0.5, float64(at-high)+radius+0.5, 0)
	}
	paint, clip := linear(colour), box.Intersect(picture.Rect)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		dy := past(y, box.Min.Y, box.Max.Y)
		for x := clip.Min.X; x < clip.Max.X; x++ {
			dx := past(x, box.Min.X, box.Max.X)
			covered := saturate(radius + 0.5 - math.Sqrt(dx*dx+dy*dy))
			picture.SetRGBA(x, y, linear(picture.RGBAAt(x, y)).mix(paint, float32(covered*opacity)).sRGB())
		}
	}
}
