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

// Output is a file that is being written. Give it to [worlds.World.Watch]. It
// writes nothing before that, and the file is whole once Close returns.
type Output interface {
	worlds.Observer
	io.Closer
}

// Options says what an output holds.
type Options struct {
	Every  int64    // every Nth tick; 0 for the format's own pace
	Only   []string // these groups; none for all
	Fields []string // expressions, as further columns of a table
}

// formats is each kind of output, by its extension.
var formats = map[string]func(io.Writer, *worlds.World, selection) (Output, error){
	".csv": newTable,
	".png": newPicture,
	".gif": newFilm,
	".obj": newModel,
}

// Extensions lists those that New takes.
func Extensions() []string { return slices.Sorted(maps.Keys(formats)) }

// lastTick observes for an output that is written when it is closed.
type lastTick struct {
	world *worlds.World // once it has been seen
}

func (l *lastTick) Observe(w *worlds.World) error {
	l.world = w
	return nil
}

// selection is Options, checked against a world.
type selection struct {
	Options
	shown []bool // by group
}

// New returns an output of a world, in the format of an extension such as ".csv".
func New(extension string, out io.Writer, w *worlds.World, options Options) (Output, error) {
	format, ok := formats[strings.ToLower(extension)]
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
	output, err := format(out, w, chosen)
	if err != nil {
		return nil, err
	}
	return &once{output}, nil
}

// once lets go of an output when it is closed, so that its world can run on.
type once struct{ open Output }

func (o *once) Observe(w *worlds.World) error {
	if o.open == nil {
		return nil
	}
	return o.open.Observe(w)
}

func (o *once) Close() error {
	output := o.open
	o.open = nil
	if output == nil {
		return nil
	}
	return output.Close()
}
