package viewer

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/jostle/jostle/worlds"
)

// reader is told what happened in each frame, in order.
type reader interface {
	next() int64
	read(happening)
}

func (s *session) readers() []reader {
	all := []reader{&s.chronicle}
	for _, t := range s.tabs {
		if t.history != nil && t.start == s.starts {
			all = append(all, t.history)
		}
	}
	return all
}

func (s *session) read(r reader) {
	if h, err := s.tape.happening(r.next()); err != nil {
		s.trouble = err
	} else {
		r.read(h)
	}
}

// A chronicle stays within these, however long the run.
const mostBins, mostMarks = 512, 200

// chronicle is the marks on the timeline.
type chronicle struct {
	Frames int64    // that it has read
	Shift  int      // a bin is 1 << Shift frames
	Bins   [][2]int // transitions, and all other events
	Marks  []mark

	quiet int64            // frames without an event, after which it gets another mark
	heard map[string]int64 // when each last caused a transition
}

type mark struct {
	Frame      int64
	Kind, Text string
}

func (c *chronicle) next() int64 { return c.Frames }

func (c *chronicle) read(h happening) {
	if c.Frames++; h.frame>>c.Shift == mostBins {
		for i := range mostBins / 2 {
			c.Bins[i] = [2]int{c.Bins[2*i][0] + c.Bins[2*i+1][0], c.Bins[2*i][1] + c.Bins[2*i+1][1]}
		}
		c.Bins, c.Shift = c.Bins[:mostBins/2], c.Shift+1
	}
	if int(h.frame>>c.Shift) == len(c.Bins) {
		c.Bins = append(c.Bins, [2]int{})
	}
	for _, encoded := range h.commands {
		var command struct{ Send string }
		if json.Unmarshal(encoded, &command) == nil && command.Send != "" {
			c.hear(h.frame, command.Send)
			c.mark(mark{h.frame, "sent", command.Send})
		}
	}
	bin := &c.Bins[len(c.Bins)-1]
	for e := range h.events {
		switch e.Kind {
		case worlds.Transitioned:
			bin[0]++
			if name := eventOf(e.Cause); name != "" && c.hear(h.frame, name) {
				c.mark(mark{h.frame, "heard", name})
			}
		case worlds.Restored, worlds.Reloaded:
			c.mark(mark{h.frame, "edit", e.Kind.String()})
		case worlds.Struck: // only the live world has them
		default:
			bin[1]++
		}
	}
}

// eventOf returns the event in a transition's cause, if there is one.
func eventOf(cause string) string {
	for part := range strings.SplitSeq(cause, ", ") {
		if name, ok := strings.CutPrefix(part, "event "); ok {
			return name
		}
	}
	return ""
}

// hear notes an event, and reports whether it ends a silence.
func (c *chronicle) hear(frame int64, name string) bool {
	if c.heard == nil {
		c.heard = map[string]int64{}
	}
	last, known := c.heard[name]
	c.heard[name] = frame
	return !known || frame-last > c.quiet
}

// mark adds one. When there are too many, it drops that which is closest behind another.
func (c *chronicle) mark(m mark) {
	if c.Marks = append(c.Marks, m); len(c.Marks) <= mostMarks {
		return
	}
	closest := 1
	for i := 2; i < len(c.Marks); i++ {
		if c.Marks[i].Frame-c.Marks[i-1].Frame < c.Marks[closest].Frame-c.Marks[closest-1].Frame {
			closest = i
		}
	}
	c.Marks = slices.Delete(c.Marks, closest, closest+1)
}
