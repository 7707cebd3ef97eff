package track

import (
	"encoding/binary"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

// Sheet is the recent past of some rows, which a writer and a reader keep alike. A tick of it is:
//
//	for each channel in which any row strays: 1 + its place, and its strays
//	0
//	for each rated channel, the slope of each new row
type Sheet struct {
	lanes []lane // by channel
	rows  int
	stamp uint64
}

// lane is a channel's past. Its slices are empty while all is 0.
type lane struct {
	values, slopes []int32
	moving         bool // a slope may not be 0
}

// Scratch is what sheets share. The zero value is ready.
type Scratch struct {
	values       []int32
	strays       []uint32
	flat         []int32 // the slopes of a channel that is not smooth
	halves, fars []byte  // of the strays: half a byte for each, and a bit for whether that is far
	fresh        []int32 // the rows that are new
}

// Rows returns how many there were at the last tick.
func (s *Sheet) Rows() int { return s.rows }

// Reset forgets the past.
func (s *Sheet) Reset() {
	s.rows = 0
	for i := range s.lanes {
		l := &s.lanes[i]
		l.values, l.slopes, l.moving = l.values[:0], l.slopes[:0], false
	}
}

// fitted returns a list at a length, with zeros for what it gains.
func fitted[T any](list []T, n int) []T {
	had := min(len(list), n)
	list = slices.Grow(list[:had], n-had)[:n]
	clear(list[had:])
	return list
}

func (l *lane) fit(rows int, smooth bool) {
	if l.values = fitted(l.values, rows); smooth {
		l.slopes = fitted(l.slopes, rows)
	}
}

func (s *Sheet) begin(x *Scratch, channels, rows int) {
	x.values, x.strays, x.fresh = fitted(x.values, rows), fitted(x.strays, rows+rows%2), x.fresh[:0]
	for row := s.rows; row < rows; row++ {
		x.fresh = append(x.fresh, int32(row))
	}
	s.lanes = fitted(s.lanes, channels)
	if rows != s.rows {
		for i := range s.lanes {
			if l := &s.lanes[i]; len(l.values) > 0 {
				l.fit(rows, len(l.slopes) > 0)
			}
		}
	}
}

// noteFresh adds the old rows whose key has strayed to those that are new.
func (s *Sheet) noteFresh(x *Scratch, rows int) {
	for row, stray := range x.strays[:min(rows, s.rows)] {
		if stray != 0 {
			x.fresh = append(x.fresh, int32(row))
		}
	}
}

// restart gives each new row a slope of its own, since its last move was from another's place.
func (s *Sheet) restart(x *Scratch, l *lane, rated bool, slope func(row int32) int32) {
	if len(x.fresh) == 0 || !rated && len(l.slopes) == 0 {
		return
	}
	l.fit(s.rows, true)
	for _, row := range x.fresh {
		if l.slopes[row] = 0; rated {
			l.slopes[row], l.moving = slope(row), true
		}
	}
}

// Quiet reports whether Append would leave out the seldom channels. If the rest are given, it then reads no row.
func (s *Sheet) Quiet(rows int, stamp uint64) bool { return stamp == s.stamp && rows == s.rows }

// Append appends a tick of some rows. Their stamp is a checksum of all that is in seldom channels.
func Append[Row any](out []byte, s *Sheet, x *Scratch, channels []Channel[Row], rows []Row, stamp uint64) []byte {
	s.begin(x, len(channels), len(rows))
	quiet := s.Quiet(len(rows), stamp)
	for i := range channels {
		c, l := &channels[i], &s.lanes[i]
		if c.seldom && quiet {
			continue
		}
		values := c.given
		if values == nil {
			values = x.values
			c.get(rows, values)
		}
		if !l.learn(x, values[:len(rows)], c.Smooth) {
			continue
		}
		if out = x.appendStrays(wire.AppendCount(out, i+1)); c.Key {
			s.noteFresh(x, len(rows))
		}
	}
	out, s.rows, s.stamp = append(out, 0), len(rows), stamp
	for i := 0; i < len(channels) && len(x.fresh) > 0; i++ {
		s.restart(x, &s.lanes[i], channels[i].Rated, func(row int32) int32 {
			slope := channels[i].getRate(&rows[row])
			out = binary.AppendVarint(out, int64(slope))
			return slope
		})
	}
	return out
}

// Read takes a tick of a number of rows, whose channels were those given.
func (s *Sheet) Read(in *wire.Reader, x *Scratch, specs []Spec, rows int) {
	s.begin(x, len(specs), rows)
	next := in.UpTo(len(specs))
	for i, spec := range specs {
		l := &s.lanes[i]
		if next != i+1 {
			l.coast()
			continue
		}
		readStrays(in, x.strays, rows)
		if l.follow(x.strays[:rows], spec.Smooth); spec.Key {
			s.noteFresh(x, rows)
		}
		next = in.UpTo(len(specs))
	}
	in.Require(next == 0)
	s.rows = rows
	for i, spec := range specs {
		s.restart(x, &s.lanes[i], spec.Rated, func(int32) int32 { return int32(in.Int()) })
	}
}

// Fill sets the fields of zeroed rows from the last tick that was read. It matches channels by name.
func Fill[Row any](rows []Row, s *Sheet, specs []Spec, channels []Channel[Row]) {
	for i, spec := range specs {
		l := &s.lanes[i]
		if len(l.values) == 0 {
			continue
		}
		if at := slices.IndexFunc(channels, func(c Channel[Row]) bool { return c.Name == spec.Name }); at >= 0 {
			c := &channels[at]
			if c.set(rows, l.values, spec.Step); c.Rated && len(l.slopes) > 0 {
				c.setRate(rows, l.slopes, spec.Step)
			}
		}
	}
}
