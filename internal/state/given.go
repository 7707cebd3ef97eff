package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// Gift is the last value that the host has configured a knob to, for what must read it later.
type Gift struct {
	Knob  random.Key
	Value formula.Value

	// A gradual change sets out from Before, plus Weight times one of the knob's compiled values.
	Gliding    bool
	Start, End int64 // ticks
	Before     geom.Vec3
	Weight     float64
	From       int32 // that value's place
}

// Give keeps a gift in place of its knob's last.
func (w *World) Give(g Gift) {
	if had := w.GiftOf(g.Knob); had != nil {
		*had = g
		return
	}
	*w.given = append(*w.given, g)
}

// GiftOf returns a knob's, or nil.
func (w *World) GiftOf(knob random.Key) *Gift {
	for i := range *w.given {
		if g := &(*w.given)[i]; g.Knob == knob {
			return g
		}
	}
	return nil
}

// Gifts returns all, in the order of their knobs' first.
func (w *World) Gifts() []Gift { return *w.given }
