package host

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/worlds"
)

// Audience is who hears an event. Each part that is not zero narrows it.
type Audience struct {
	Entity ecs.Entity
	Group  string
	At     geom.Vec3
	Within float64
}

// Tell queues an event. Its values go in order of name.
func (w *World) Tell(event string, to Audience, with worlds.Keys) error {
	var options []worlds.SendOption
	if to.Entity != 0 {
		options = append(options, worlds.To(to.Entity))
	}
	if to.Group != "" {
		options = append(options, worlds.ToGroup(to.Group))
	}
	if to.Within != 0 {
		options = append(options, worlds.Within(to.Within, to.At))
	}
	for _, name := range slices.Sorted(maps.Keys(with)) {
		switch value := with[name].(type) {
		case float64:
			options = append(options, worlds.With(name, value))
		case bool:
			options = append(options, worlds.With(name, value))
		case geom.Vec3:
			options = append(options, worlds.With(name, value))
		case ecs.Entity:
			options = append(options, worlds.With(name, value))
		default:
			return fmt.Errorf("sending %q: %s must be a number, a bool, a vector or an entity", event, name)
		}
	}
	return w.Send(event, options...)
}

// ConfigureOver queues a new value for a path, which it comes to over so many seconds.
func (w *World) ConfigureOver(path string, value any, seconds float64) error {
	const longest = 1e9 // which a time.Duration holds
	if !(seconds >= 0 && seconds <= longest) {
		return fmt.Errorf("configuring %s: the time must be from 0 to %g seconds, not %g", path, longest, seconds)
	}
	return w.Configure(path, value, worlds.Over(time.Duration(math.Round(seconds*float64(time.Second)))))
}

// SetCostRows queues costs for a rectangle of the cost grid, from its first cell and row by row.
func (w *World) SetCostRows(first image.Point, columns int, costs []float32) error {
	if columns <= 0 || len(costs)%columns != 0 {
		return fmt.Errorf("setting costs: %d of them do not make rows of %d", len(costs), columns)
	}
	cells := image.Rectangle{Max: image.Pt(columns, len(costs)/columns)}.Add(first)
	return w.SetCosts(cells, func(x, y int) float64 { return float64(costs[(y-first.Y)*columns+x-first.X]) })
}

// WithdrawLines takes back the queued commands, one to a line.
func (w *World) WithdrawLines() []byte {
	w.bytes = w.bytes[:0]
	for _, c := range w.Withdraw() {
		w.bytes = append(append(w.bytes, c...), '\n')
	}
	return w.bytes
}

// QueueLines queues what WithdrawLines gave, up to the first line that is refused.
func (w *World) QueueLines(lines []byte) error {
	number := 0
	for line := range bytes.Lines(lines) {
		number++
		if err := w.Queue(bytes.TrimSpace(line)); err != nil {
			return fmt.Errorf("command %d: %w", number, err)
		}
	}
	return nil
}
