// Package gifstream writes a looping GIF a frame at a time, in memory that does
// not grow with its length.
//
// Each frame holds only the pixels that visibly changed. The palette is fitted
// to the first frame with room to spare, and later frames add to it without
// moving any colour, so that what stands still never flickers. Only when it is
// full and no longer fits is it made afresh.
package gifstream

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
)

// The limits of a frame's delay, in centiseconds. Browsers show a frame with
// less than the shortest for a whole tenth of a second.
const shortestDelay, longestDelay = 2, math.MaxUint16

var errClosed = errors.New("the GIF is closed")

// Writer writes one GIF. It is not safe for concurrent use.
type Writer struct {
	encoder encoder
	screen  *screen
	owed    float64 // centiseconds given to Add and not yet written
	// held is the last frame, if it was too brief to write.
	held    *image.RGBA
	holding bool
	err     error
}

// NewWriter returns a Writer to w. Nothing is written before the first frame.
func NewWriter(w io.Writer) *Writer { return &Writer{encoder: encoder{out: w}} }

// Add appends a frame that shows for the given time. It keeps no reference to
// img, ignores its alpha, and requires the size of the first frame.
//
// A GIF counts in centiseconds, and what is rounded off is carried to the next
// frame. Above fifty frames a second, some are dropped to keep the pace, but
// never the first or the last.
func (w *Writer) Add(img *image.RGBA, seconds float64) error {
	if w.err != nil {
		return w.err
	}
	size := img.Rect.Size()
	switch {
	case !(seconds >= 0 && seconds*100 <= longestDelay):
		return fmt.Errorf("a GIF frame shows for 0 to %g seconds, not %g", longestDelay/100., seconds)
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > math.MaxUint16:
		return fmt.Errorf("a GIF is 1 to %d pixels each way, not %dx%d", math.MaxUint16, size.X, size.Y)
	case w.screen != nil && size != w.screen.size:
		return fmt.Errorf("a frame of %dx%d does not fit a GIF of %dx%d", size.X, size.Y, w.screen.size.X, w.screen.size.Y)
	}
	w.owed += seconds * 100
	if w.holding = w.screen != nil && math.Round(w.owed) < shortestDelay; w.holding {
		w.hold(img)
		return nil
	}
	w.err = w.write(img)
	return w.err
}

func (w *Writer) hold(img *image.RGBA) {
	if w.held == nil {
		w.held = image.NewRGBA(image.Rectangle{Max: w.screen.size})
	}
	for y := range w.screen.size.Y {
		copy(row(w.held, y), row(img, y))
	}
}

func (w *Writer) write(img *image.RGBA) error {
	if w.screen == nil {
		w.screen = newScreen(img.Rect.Size())
	}
	delay := min(max(math.Round(w.owed), shortestDelay), longestDelay)
	w.owed -= delay
	return w.encoder.frame(w.screen, w.screen.show(img), int(delay))
}

// Close ends the GIF, which must have a frame. It leaves the underlying writer
// open, and does nothing when called again.
func (w *Writer) Close() error {
	switch {
	case w.err == errClosed:
		return nil
	case w.err != nil:
		return w.err
	case w.screen == nil:
		return errors.New("a GIF needs at least one frame")
	case w.holding:
		if w.err = w.write(w.held); w.err != nil {
			return w.err
		}
	}
	if w.err = w.encoder.end(); w.err != nil {
		return w.err
	}
	w.err = errClosed
	return nil
}
