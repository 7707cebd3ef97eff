package gifstream

import (
	"encoding/binary"
	"image"
)

// unchanged is the transparent index, which leaves a pixel as it was.
const unchanged = 255

// An error passes unseen if its distance is this many times less than that
// between neighbouring pixels, and no more than fourteen levels in every channel.
const masking, mostLicence = 4, 9 * 14 * 14

// A screen follows what a viewer of the GIF sees, to find what each frame must change.
type screen struct {
	size    image.Point
	palette palette
	source  []byte  // the last frame as it was given
	shown   []uint8 // the index of each pixel on view
	patch   []uint8 // the index of each pixel that the last frame changed, or unchanged
	rough   []bool  // whether each pixel on view was given licence to be wrong
	misfits []int32 // pixels of the frame in hand that the palette has no good colour for
}

func newScreen(size image.Point) *screen {
	n := size.X * size.Y
	return &screen{
		size: size, source: make([]byte, 4*n),
		shown: make([]uint8, n), patch: make([]uint8, n), rough: make([]bool, n),
	}
}

// row returns the bytes of the y-th row from the top.
func row(img *image.RGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

func colourAt(pixels []byte, i int) colour {
	return colour(binary.LittleEndian.Uint32(pixels[4*i:]) & 0xffffff)
}

// show fills the patch that brings the screen to img, and returns the part of it that matters.
func (s *screen) show(img *image.RGBA) image.Rectangle {
	first := s.palette.colours == nil
	s.misfits = s.misfits[:0]
	for y := range s.size.Y {
		if !first {
			s.compare(y, row(img, y))
		}
		copy(s.source[4*y*s.size.X:], row(img, y))
	}
	if first || !s.accommodate() {
		s.repaint()
	}
	return s.commit()
}

// compare patches the pixels of a row that differ from the last frame's.
func (s *screen) compare(y int, pixels []byte) {
	start := y * s.size.X
	before, colours := s.source[4*start:][:len(pixels)], s.palette.colours
	patch, shown, rough := s.patch[start:][:s.size.X], s.shown[start:][:s.size.X], s.rough[start:][:s.size.X]
	for x := range patch {
		patch[x] = unchanged
		c := colourAt(pixels, x)
		if c == colourAt(before, x) {
			if rough[x] { // it has come to rest, where the error would be left as a trail
				patch[x], _ = s.palette.choose(c, 0, x, y)
				rough[x] = false
			}
			continue
		}
		// The eye misses a small error beside a moving edge, so there the choice
		// goes to whatever compresses best. A smooth surface gets no such licence.
		left, right := colourAt(pixels, max(x-1, 0)), colourAt(pixels, min(x+1, len(patch)-1))
		licence := min(max(distance(c, left), distance(c, right))/masking, mostLicence)
		rough[x] = licence >= leastDither
		if distance(c, colours[shown[x]]) <= licence {
			continue
		}
		index, fits := s.palette.choose(c, licence, x, y)
		if !fits {
			s.misfits = append(s.misfits, int32(start+x))
		}
		patch[x] = index
	}
}

// accommodate adds colours for the misfits, and reports whether there was room.
func (s *screen) accommodate() bool {
	if len(s.misfits) == 0 {
		return true
	}
	colours := make([]colour, len(s.misfits))
	for i, pixel := range s.misfits {
		colours[i] = colourAt(s.source, int(pixel))
	}
	if !s.palette.extend(histogram(colours)) {
		return false
	}
	for _, pixel := range s.misfits {
		s.paint(int(pixel))
	}
	return true
}

// repaint fits a new palette to the frame, and patches every pixel.
func (s *screen) repaint() {
	colours := make([]colour, len(s.patch))
	for i := range colours {
		colours[i] = colourAt(s.source, i)
	}
	s.palette.fit(histogram(colours))
	clear(s.rough)
	for i := range s.patch {
		s.paint(i)
		s.shown[i] = unchanged // which no index matches
	}
}

// paint patches the i-th pixel as truly as the palette allows.
func (s *screen) paint(i int) {
	s.patch[i], _ = s.palette.choose(colourAt(s.source, i), 0, i%s.size.X, i/s.size.X)
}

// commit drops from the patch what is on view already, shows the rest, and
// returns its bounds: one pixel at least, as a GIF requires.
func (s *screen) commit() (area image.Rectangle) {
	for y := range s.size.Y {
		patch, shown := s.patch[y*s.size.X:][:s.size.X], s.shown[y*s.size.X:][:s.size.X]
		left, right := len(patch), 0
		for x, index := range patch {
			switch index {
			case unchanged:
			case shown[x]:
				patch[x] = unchanged
			default:
				shown[x], left, right = index, min(left, x), x+1
			}
		}
		area = area.Union(image.Rectangle{image.Pt(left, y), image.Pt(right, y+1)})
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}
