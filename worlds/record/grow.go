package record

import (
	"errors"
	"io"
)

// Grow takes in what has been added to a recording that was cut short, now that it has a greater size.
// Its players and replays can then go further. No other goroutine may be using any of them.
func (r *Recording) Grow(size int64) error {
	if !r.CutShort {
		return nil
	}
	r.blocks.size = size
	err := r.index()
	if r.CutShort = errors.Is(err, errCut); r.CutShort {
		return nil
	}
	return err
}

// Whole returns the bytes of a file that has the recording's frames so far, and a proper end. Grow does not disturb it.
func (r *Recording) Whole() (io.Reader, error) {
	body := io.NewSectionReader(r.blocks.in, 0, r.blocks.offset)
	if !r.CutShort {
		return body, nil
	}
	end, err := r.blocks.ending()
	return io.MultiReader(body, end), err
}
