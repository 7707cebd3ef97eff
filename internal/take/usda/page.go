package usda

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/jostle/jostle/internal/spool"
)

// page is some indented text.
type page struct {
	spool.Script
	depth int
}

func newPage(s *spool.Spool, depth int) *page { return &page{spool.Script{Spool: s}, depth} }

func (p *page) line(format string, values ...any) {
	p.Printf(strings.Repeat("    ", p.depth)+format+"\n", values...)
}

// open begins a prim, or any other block.
func (p *page) open(format string, values ...any) {
	p.line(format+" {", values...)
	p.depth++
}

func (p *page) close() {
	p.depth--
	p.line("}")
}

// attribute is one that may change. It has a time sample only where it does, and none if it never does.
type attribute struct {
	declaration   string
	interpolation string // over a surface, if it is a primvar
	samples       *spool.Run
	value         []byte
	since, seen   float64 // when it took that value, and last had it
}

// blends reports whether USD mixes its samples, and does not hold each until the next.
func (a *attribute) blends() bool {
	return !strings.HasPrefix(a.declaration, "int") && !strings.HasPrefix(a.declaration, "token") && !strings.HasPrefix(a.declaration, "string")
}

func (a *attribute) set(s *spool.Spool, time float64, value []byte) {
	if a.value != nil && !bytes.Equal(a.value, value) {
		if a.samples == nil {
			a.samples = s.New()
		}
		if a.sample(a.since); a.blends() && a.seen > a.since {
			a.sample(a.seen)
		}
		a.value = nil
	}
	if a.value == nil {
		a.value, a.since = bytes.Clone(value), time
	}
	a.seen = time
}

func (a *attribute) sample(time float64) {
	a.samples.Add(append(number([]byte("\t\t\t\t"), time, 2), ": "...))
	a.samples.Add(a.value)
	a.samples.Add([]byte(",\n"))
}

func (a *attribute) write(p *page) {
	var about string
	if a.interpolation != "" {
		about = fmt.Sprintf(" (interpolation = %q)", a.interpolation)
	}
	if a.samples == nil {
		p.line("%s = %s%s", a.declaration, a.value, about)
		return
	}
	if about != "" {
		p.line("%s%s", a.declaration, about)
	}
	a.sample(a.since)
	p.open("%s.timeSamples =", a.declaration)
	p.Splice(a.samples)
	p.close()
}

// sheet is a prim's attributes, in the order that they were first set.
type sheet struct {
	*clock
	attributes []*attribute
}

// clock is what all sheets share.
type clock struct {
	spool       *spool.Spool
	now, before float64 // the ticks of this shot and the last
	shots       int
	scratch     []byte
}

// text returns an empty buffer for the next value.
func (c *clock) text() []byte { return c.scratch[:0] }

func (s *sheet) find(declaration string) *attribute {
	for _, a := range s.attributes {
		if a.declaration == declaration {
			return a
		}
	}
	s.attributes = append(s.attributes, &attribute{declaration: declaration})
	return s.attributes[len(s.attributes)-1]
}

// set gives an attribute its value in this shot.
func (s *sheet) set(declaration string, value []byte) { s.spread(declaration, "", value) }

// spread is set for a primvar.
func (s *sheet) spread(declaration, interpolation string, value []byte) {
	a := s.find(declaration)
	a.interpolation, s.scratch = interpolation, value
	a.set(s.spool, s.now, value)
}

// cut holds every value until just before this shot. That is for arrays whose items are now other things than they were.
func (s *sheet) cut() {
	for _, a := range s.attributes {
		a.seen = s.now - 0.01
	}
}

func (s *sheet) write(p *page) {
	for _, a := range s.attributes {
		a.write(p)
	}
}
