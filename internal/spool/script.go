package spool

import (
	"bufio"
	"fmt"
	"io"
)

// Script is a file that is put together from runs, and from further bytes between them.
type Script struct {
	Spool *Spool
	runs  []*Run
	glue  *Run // the last, if it is the script's own
	size  int64
}

// Add appends a copy of some bytes.
func (s *Script) Add(data []byte) {
	if s.glue == nil {
		s.glue = s.Spool.New()
		s.runs = append(s.runs, s.glue)
	}
	s.glue.Add(data)
	s.size += int64(len(data))
}

// Printf appends text.
func (s *Script) Printf(format string, values ...any) { s.Add(fmt.Appendf(nil, format, values...)) }

// Splice appends a run, to which nothing more may be added.
func (s *Script) Splice(r *Run) { s.runs, s.glue, s.size = append(s.runs, r), nil, s.size+r.size }

// Join appends another script, to which nothing more may be added.
func (s *Script) Join(t *Script) {
	s.runs, s.glue, s.size = append(s.runs, t.runs...), nil, s.size+t.size
}

// Len returns its size.
func (s *Script) Len() int64 { return s.size }

// Print writes it all.
func (s *Script) Print(out io.Writer) error {
	if err := s.Spool.Err(); err != nil {
		return err
	}
	// A buffer that is empty would hand each small run to a file's own ReadFrom.
	buffered := bufio.NewWriterSize(struct{ io.Writer }{out}, 1<<18)
	for _, r := range s.runs {
		if _, err := buffered.ReadFrom(r.Reader()); err != nil {
			return err
		}
	}
	return buffered.Flush()
}
