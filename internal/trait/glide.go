package trait

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Gliders is what takes each knob's gift on to where it is at the end of this tick.
type Gliders map[random.Key]func(*state.Gift)

// Glide takes on the host's gradual changes.
func (all Gliders) Glide(w *state.World) {
	gifts := w.Gifts()
	for i := range gifts {
		g := &gifts[i]
		if glide := all[g.Knob]; g.Gliding && glide != nil {
			glide(g)
		}
		g.Gliding = g.Gliding && w.Clock.Tick+1 < g.End
	}
}

func newGift(w *state.World, knob random.Key, v formula.Value, ticks int64) state.Gift {
	return state.Gift{Knob: knob, Value: v, Gliding: ticks > 0, Start: w.Clock.Tick, End: w.Clock.Tick + ticks}
}

// give keeps the gift of a knob that each entity has its own value of. It sets out from the timeline's
// last turn, if that came after the last gift; or else from that gift as it stands, or the scene's value.
func give(w *state.World, knob random.Key, v formula.Value, ticks int64, last *turn) {
	g := newGift(w, knob, v, ticks)
	switch had := w.GiftOf(knob); {
	case ticks == 0:
	case last != nil && last.To > 0:
		g.From, g.Weight = last.To, 1
	case had != nil:
		share := shareOf(had, g.Start)
		g.From, g.Weight, g.Before = had.From, had.Weight*(1-share), approach(had.Before, had.Value, share).Vector()
	default:
		g.Weight = 1
	}
	w.Give(g)
}

// halt ends a knob's gradual change by the host, as the timeline takes it over.
func halt(w *state.World, knob random.Key) {
	if g := w.GiftOf(knob); g != nil {
		g.Gliding = false
	}
}

// shareOf returns how much of a gift's change has been made when a tick begins.
func shareOf(g *state.Gift, tick int64) float64 {
	if !g.Gliding {
		return 1
	}
	return (&turn{Start: g.Start, End: g.End}).share(tick)
}

// valueOf returns where a gift has come to by the end of this tick, given its compiled value.
func valueOf(g *state.Gift, w *state.World, compiled geom.Vec3) formula.Value {
	return approach(g.Before.Add(compiled.Scale(g.Weight)), g.Value, shareOf(g, w.Clock.Tick+1))
}

// approach is mix from a value that may be infinite, from which there is no half way.
func approach(from geom.Vec3, to formula.Value, share float64) formula.Value {
	if !from.Finite() {
		return to
	}
	return mix(formula.Point(from), to, share)
}
