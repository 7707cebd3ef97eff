// Package spool keeps many runs of bytes that grow side by side, to be read back one at a time.
// That turns what arrives tick by tick into a file that is ordered track by track. Past a budget
// of memory, the bytes go to a temporary file.
package spool

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
)

const usualBudget = 32 << 20

// Spool is the store of some runs. The zero value is ready. It keeps its first error for Err.
type Spool struct {
	// Budget is how many bytes it holds in memory, or 0 for 32 MiB.
	Budget int

	waiting []*Run // those that have bytes in memory
	held    int
	file    *os.File
	filed   int64
	err     error
}

// Run is some bytes, in the order that they were added.
type Run struct {
	spool   *Spool
	extents []extent // in the file
	tail    []byte
	size    int64
}

type extent struct{ at, size int64 }

// New returns an empty run.
func (s *Spool) New() *Run { return &Run{spool: s} }

// Len returns the size of all the runs.
func (s *Spool) Len() int64 { return s.filed + int64(s.held) }

// Err returns the first failure of its file. After one, the runs are not whole.
func (s *Spool) Err() error {
	if s.err != nil {
		return fmt.Errorf("the temporary file (TMPDIR says where it goes): %w", s.err)
	}
	return nil
}

// Close removes its file.
func (s *Spool) Close() {
	if s.file != nil {
		// Nothing in it is wanted any more, and most systems have let its name go already.
		_, _ = s.file.Close(), os.Remove(s.file.Name())
	}
}

// spill moves every run's tail to the file.
func (s *Spool) spill() {
	if s.file == nil && s.err == nil {
		if s.file, s.err = os.CreateTemp("", "jostle-*.spool"); s.err == nil {
			_ = os.Remove(s.file.Name()) // where that is allowed, even a crash leaves nothing behind
		}
	}
	all := make([]byte, 0, s.held)
	for _, r := range s.waiting {
		r.extents = append(r.extents, extent{s.filed + int64(len(all)), int64(len(r.tail))})
		all, r.tail = append(all, r.tail...), nil
	}
	if s.err == nil {
		_, s.err = s.file.Write(all)
	}
	s.waiting, s.held, s.filed = s.waiting[:0], 0, s.filed+int64(len(all))
}

// Add appends a copy of some bytes.
func (r *Run) Add(data []byte) {
	s := r.spool
	if len(r.tail) == 0 && len(data) > 0 {
		s.waiting = append(s.waiting, r)
	}
	r.tail, r.size = append(r.tail, data...), r.size+int64(len(data))
	if s.held += len(data); s.held > cmp.Or(s.Budget, usualBudget) {
		s.spill()
	}
}

// Len returns how many bytes have been added.
func (r *Run) Len() int64 { return r.size }

// Reader returns a reader of them, which is good until any run is next added to.
func (r *Run) Reader() io.Reader {
	parts := make([]io.Reader, 0, len(r.extents)+1)
	for _, e := range r.extents {
		parts = append(parts, io.NewSectionReader(r.spool.file, e.at, e.size))
	}
	return io.MultiReader(append(parts, bytes.NewReader(r.tail))...)
}

// Bytes returns a copy of them.
func (r *Run) Bytes() []byte {
	all := make([]byte, r.size)
	if s := r.spool; s.err == nil {
		_, s.err = io.ReadFull(r.Reader(), all)
	}
	return all
}
