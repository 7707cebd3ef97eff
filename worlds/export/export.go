// Package export writes what a world does to files that other programs open.
package export

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/worlds"
)

// Output is a file that is being written. Give it to [worlds.World.Watch], or call Add at each
// tick of a recording. It writes nothing before that, and the file is whole once Close returns.
type Output struct {
	view worlds.View
	open format // nil once it is closed, so that its world can run on
}

// format is the writer of one kind of file.
type format interface {
	add(worlds.View) error
	io.Closer
}

// Options says what an output holds.
type Options struct {
	Every  int64    // every Nth tick; 0 for the format's own pace
	Only   []string // these groups; none for all
	Fields []string // expressions, as further columns of a table

	// Ticks is how many the run has to go, if that is known. New refuses an animation that they could make too large.
	Ticks int64
	// Beside saves a file in the output's folder. Without it, a .usda has no textures.
	Beside func(name string, data []byte) error
	// Progress is told how many bytes Close has written of an animation.
	Progress func(done, total int64)
}

// formats is each kind of output, by its extension.
var formats = map[string]func(io.Writer, worlds.View, selection) (format, error){
	".csv": newTable,
	".png": newPicture,
	".gif": newFilm,
	".obj": newModel,

	".glb":  newGLB,
	".usda": newUSDA,

	".measures.csv": newLog,
	".measures.png": newReport,
}

// Extensions lists those that New takes.
func Extensions() []string { return slices.Sorted(maps.Keys(formats)) }

// lastTick observes for an output that is written when it is closed.
type lastTick struct {
	view worlds.View // once it has been seen
}

func (l *lastTick) add(v worlds.View) error {
	l.view = v
	return nil
}

// selection is Options, checked against a world.
type selection struct {
	Options
	shown []bool // by group
}

// New returns an output of a world or a recording, in the format of an extension such as ".csv".
func New(extension string, out io.Writer, w worlds.View, options Options) (*Output, error) {
	begin, ok := formats[strings.ToLower(extension)]
	if !ok {
		return nil, fmt.Errorf("there is no format %q%s", extension, diag.Suggest(extension, Extensions()))
	}
	if options.Every < 0 {
		return nil, fmt.Errorf("every must be at least 1, not %d", options.Every)
	}
	chosen := selection{Options: options}
	var names []string
	for _, g := range w.Groups() {
		names, chosen.shown = append(names, g.Name), append(chosen.shown, len(options.Only) == 0 || slices.Contains(options.Only, g.Name))
	}
	for _, name := range options.Only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown group %q%s", name, diag.Suggest(name, names))
		}
	}
	open, err := begin(out, w, chosen)
	if err != nil {
		return nil, err
	}
	return &Output{w, open}, nil
}

// Add writes the present tick, if it is one that the output takes.
func (o *Output) Add() error {
	if o.open == nil {
		return nil
	}
	return o.open.add(o.view)
}

// Observe calls Add.
func (o *Output) Observe(*worlds.World) error { return o.Add() }

// Close ends the file. It does not close the writer.
func (o *Output) Close() error {
	open := o.open
	o.open = nil
	if open == nil {
		return nil
	}
	return open.Close()
}
