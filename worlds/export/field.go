package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/numeral"
	"github.com/jostle/jostle/worlds"
)

// field is some further columns of a table.
type field struct {
	columns []string
	append  func(text []byte, frame *worlds.Frame, e *worlds.Entity, column int) []byte
}

// seen is the names of expressions that a frame alone can answer.
var seen = map[string]func(*worlds.Frame, *worlds.Entity) float64{
	"index":  func(_ *worlds.Frame, e *worlds.Entity) float64 { return float64(e.Index) },
	"time":   func(f *worlds.Frame, _ *worlds.Entity) float64 { return f.Time },
	"radius": func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Radius },
	"speed":  func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Velocity.Len() },
	"vx":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Velocity.X },
	"vy":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Velocity.Y },
	"vz":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Velocity.Z },
	"qx":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Orientation.X },
	"qy":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Orientation.Y },
	"qz":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Orientation.Z },
	"qw":     func(_ *worlds.Frame, e *worlds.Entity) float64 { return e.Orientation.W },
}

// fieldOf returns the field of any expression in a world, and of a name that frames have in a recording.
func fieldOf(v worlds.View, name string) (field, error) {
	if w, ok := v.(*worlds.World); ok {
		f, err := backstage.Of(w).Field(name)
		if err != nil {
			return field{}, err
		}
		return field{f.Columns(), func(text []byte, _ *worlds.Frame, e *worlds.Entity, column int) []byte {
			return f.Append(text, e.Handle, column)
		}}, nil
	}
	read, ok := seen[name]
	if !ok {
		return field{}, fmt.Errorf("the field %q is not in a recording's track, which has %s; replay can work out any field",
			name, strings.Join(slices.Sorted(maps.Keys(seen)), ", "))
	}
	return field{[]string{name}, func(text []byte, frame *worlds.Frame, e *worlds.Entity, _ int) []byte {
		return numeral.Append(text, read(frame, e))
	}}, nil
}
