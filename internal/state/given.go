package state

import (
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// Give keeps a value that the host has configured, for what must read it later.
func (w *World) Give(knob random.Key, v formula.Value) {
	if had := w.Given(knob); had != nil {
		*had = v
		return
	}
	*w.given = append(*w.given, Datum{knob, v})
}

// Given returns the value that was last given for a knob, or nil.
func (w *World) Given(knob random.Key) *formula.Value {
	for i := range *w.given {
		if d := &(*w.given)[i]; d.Name == knob {
			return &d.Value
		}
	}
	return nil
}

// HasGiven reports whether any has been.
func (w *World) HasGiven() bool { return len(*w.given) > 0 }
