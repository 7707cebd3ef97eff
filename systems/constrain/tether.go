package constrain

import (
	"slices"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/batch"
	"github.com/jostle/jostle/systems/constrain/internal/model"
	"github.com/jostle/jostle/systems/constrain/internal/weave"
)

// tethers keep each particle of a rigid cloth within reach of its nearest hard pins. One visit
// to each edge passes a pull only a few edges on, so without them a fine cloth would stretch.
type tethers struct {
	store *batch.Store // or nil
	lanes []tether

	// What they were made for.
	pins []int32
	wear uint64

	held []int32 // the particles that are pinned in this tick
}

type tether struct{ pin, particle int32 } // or -1 in a spare lane

const tetheredPerBlock = 2048

// moorAhead makes, as a world loads, the tethers that its first tick is likely to need. They take as long as several ticks.
func (s *System) moorAhead() {
	ctx := s.w.Context(0)
	for _, b := range s.bonds {
		if !b.active() || b.Other != nil || b.Carriers != nil || b.Follow != nil {
			continue
		}
		for _, ctx.Table = range b.Members.Tables() {
			for ctx.Row = range ctx.Table.Len() {
				if k := s.knotOf(b, ctx); k.unyielding() {
					b.Of.tethers.held = append(b.Of.tethers.held, k.Point-b.Of.First)
				}
			}
		}
	}
	ctx.Table = nil
	for _, t := range s.things {
		if t.Present() {
			slices.Sort(t.tethers.held)
			t.tethers.held = slices.Compact(t.tethers.held)
			t.moor()
		}
	}
}

// moor makes a thing's tethers anew, if its pins have changed or it has torn.
func (t *Thing) moor() {
	m, f := &t.tethers, t.families[0]
	if t.Stuff == state.Flesh || f.store == nil || f.slack || !f.Enabled || t.reshape != nil {
		m.held = m.held[:0]
	}
	if slices.Sort(m.held); slices.Equal(m.held, m.pins) && m.wear == *t.Wear {
		return
	}
	m.pins, m.wear, m.store, m.lanes = append(m.pins[:0], m.held...), *t.Wear, nil, m.lanes[:0]
	if len(m.pins) == 0 {
		return
	}
	cells := slices.Clone(*t.Faces)
	for _, line := range *t.Lines {
		cells = append(cells, [3]int32{line[0], line[1], line[1]})
	}
	var plan batch.Plan
	most := weave.Nearest * len(t.Rest)
	corners, ends, lengths := make([][]int32, 0, most), make([]int32, 0, 2*most), make([]float64, 0, most)
	for block := range slices.Chunk(t.Spread(m.pins, cells), tetheredPerBlock) {
		start := len(plan.Lanes) / model.Width
		for nth := range weave.Nearest {
			for i := range block {
				if r := block[i][nth]; r.Source >= 0 && block[i][0].Distance > 0 {
					plan.Lanes, m.lanes = append(plan.Lanes, int32(len(corners))), append(m.lanes, tether{r.Source, r.Point})
					ends = append(ends, r.Source, r.Point)
					corners = append(corners, ends[len(ends)-2:])
					lengths = append(lengths, max(r.Distance, t.Rest[r.Point].Sub(t.Rest[r.Source]).Len()))
				}
			}
			for len(plan.Lanes)%model.Width != 0 {
				plan.Lanes, m.lanes = append(plan.Lanes, -1), append(m.lanes, tether{-1, -1})
			}
		}
		plan.Blocks = append(plan.Blocks, batch.Block{Start: start, End: len(plan.Lanes) / model.Width})
	}
	m.store = batch.NewStore(model.Span, plan, corners, t.First)
	for lane, i := range plan.Lanes {
		if i >= 0 {
			*m.store.At(int32(lane), model.Stiffness), *m.store.At(int32(lane), model.Span.Rest(0)) = 1, float32(lengths[i])
		}
	}
}

// loadPins gives the pins what the tethers have borne for them.
func (t *Thing) loadPins() {
	s, store, edge := t.s, t.tethers.store, model.Span.Edge(1)
	holders, perMass := s.holders[t.First:], s.perMass[t.First:]
	for first := 0; first < len(t.tethers.lanes); first += model.Width {
		rows, _ := store.Rows(int32(first), 0)
		loads, lengths, x, y, z := &rows[model.Load], &rows[model.Span.Rest(0)], &rows[edge], &rows[edge+1], &rows[edge+2]
		for lane, one := range (*[model.Width]tether)(t.tethers.lanes[first:]) {
			if loads[lane] > 0 {
				k, way := &s.all[holders[one.pin]-1], f32.Vec{X: x[lane], Y: y[lane], Z: z[lane]}
				k.load = k.load.Add(way.Scale(loads[lane] / (perMass[one.particle] * lengths[lane])).Wide())
			}
		}
	}
}
