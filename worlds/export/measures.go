package export

import (
	"bufio"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/worlds"
)

// intervals cuts the running totals of measures into series.
type intervals struct {
	starts []start // by measure
	tick   int64   // the last that was seen
	// Each is told of the intervals that end at a tick.
	ended func(frame *worlds.Frame, ends []interval) error
}

type start struct {
	worlds.Measure
	tick int64
}

type interval struct {
	measure int
	since   int64   // a tick
	mean    float64 // NaN if there was nothing to measure
}

func (in *intervals) add(v worlds.View) error {
	tick, last := v.Tick(), in.tick
	in.tick = tick
	if in.starts == nil || tick != last+1 { // it has begun, or been restored
		in.starts = in.starts[:0]
		for _, m := range v.Frame().Measures {
			in.starts = append(in.starts, start{m, tick})
		}
		return nil
	}
	return in.end(v, func(s start) bool { return tick%s.Every == 0 })
}

// finish ends the intervals that the run has cut short.
func (in *intervals) finish(v worlds.View) error {
	return in.end(v, func(s start) bool { return s.tick < in.tick })
}

func (in *intervals) end(v worlds.View, due func(start) bool) error {
	if !slices.ContainsFunc(in.starts, due) {
		return nil
	}
	frame, ends := v.Frame(), []interval(nil)
	for i, now := range frame.Measures {
		if s := in.starts[i]; due(s) {
			ends, in.starts[i] = append(ends, interval{i, s.tick, (now.Sum - s.Sum) / (now.Weight - s.Weight)}), start{now, in.tick}
		}
	}
	return in.ended(frame, ends)
}

// measureLog writes the series as a CSV, with a column for each.
type measureLog struct {
	intervals
	lastTick
	out *bufio.Writer
}

func newLog(out io.Writer, v worlds.View, _ selection) (format, error) {
	if len(v.Frame().Measures) == 0 {
		return nil, errors.New(`the scene has no "measures"`)
	}
	l := &measureLog{out: bufio.NewWriter(out)}
	l.ended = l.row
	return l, nil
}

func (l *measureLog) add(v worlds.View) error {
	if l.view == nil {
		header := "tick,time"
		for _, m := range v.Frame().Measures {
			if header += "," + m.Name; m.Kind == "crossing" {
				header += "," + m.Name + ".count"
			}
		}
		if _, err := l.out.WriteString(header + "\n"); err != nil {
			return err
		}
	}
	l.view = v
	return l.intervals.add(v)
}

func (l *measureLog) row(frame *worlds.Frame, ends []interval) error {
	line := numeral.Append(append(strconv.AppendInt(nil, frame.Tick, 10), ','), frame.Time)
	for i, m := range frame.Measures {
		line = append(line, ',')
		if at := slices.IndexFunc(ends, func(e interval) bool { return e.measure == i }); at >= 0 && !math.IsNaN(ends[at].mean) {
			// A difference of totals has rounding in its last digits, which would only be noise.
			line = strconv.AppendFloat(line, ends[at].mean, 'g', 7, 64)
		}
		if m.Kind == "crossing" {
			line = numeral.Append(append(line, ','), m.Sum)
		}
	}
	_, err := l.out.Write(append(line, '\n'))
	return err
}

func (l *measureLog) Close() error { return errors.Join(l.finish(l.view), l.out.Flush()) }
