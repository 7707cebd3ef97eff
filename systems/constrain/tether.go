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
	seats []tether

	// What they were made for.
	pins []int32
	wear uint64

	held []int32 // the particles that are pinned in this tick
}

type tether struct{ pin, particle int32 } // or -1 in a spare seat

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
	m.pins, m.wear, m.store, m.seats = append(m.pins[:0], m.held...), *t.Wear, nil, m.seats[:0]
	if len(m.pins) == 0 {
		return
	}
	cells := slices.Clone(*t.Faces)
	for _, line := range *t.Lines {
		cells = append(cells, [3]int32{line[0], line[1], line[1]})
	}
	t.packTethers(t.Spread(m.pins, cells))
}

// packTethers gives a lane to each particle that a pin reaches, with a side for each of its pins.
func (t *Thing) packTethers(reaches [][weave.Nearest]weave.Reach) {
	m := &t.tethers
	reaches = slices.DeleteFunc(reaches, func(r [weave.Nearest]weave.Reach) bool { return r[0].Source < 0 || r[0].Distance == 0 })
	corners, ends := make([][]int32, len(reaches)), make([][3]int32, len(reaches))
	for i, r := range reaches {
		if ends[i] = [3]int32{r[0].Source, r[1].Source, r[0].Point}; r[1].Source < 0 {
			ends[i][1] = r[0].Source
		}
		corners[i] = ends[i][:]
	}
	plan := batch.InOrder(len(reaches), tetheredPerBlock)
	m.store = batch.NewStore(model.Tether, plan, corners, t.First)
	for seat, i := range plan.Seats(weave.Nearest, func(i int32, _ int) int32 { return i }) {
		if m.seats = append(m.seats, tether{-1, -1}); i < 0 {
			continue
		}
		if r := reaches[i][seat/model.Width%weave.Nearest]; r.Source >= 0 {
			length := max(r.Distance, t.Rest[r.Point].Sub(t.Rest[r.Source]).Len())
			m.seats[seat] = tether{r.Source, r.Point}
			*m.store.At(int32(seat), model.Stiffness), *m.store.At(int32(seat), model.Tether.Rest(0)) = 1, float32(length)
		}
	}
}

// loadPins gives the pins what the tethers have borne for them.
func (t *Thing) loadPins() {
	s, store, edge := t.s, t.tethers.store, model.Tether.Edge(1)
	holders, perMass := s.holders[t.First:], s.perMass[t.First:]
	for first := 0; first < len(t.tethers.seats); first += model.Width {
		rows, _ := store.Rows(int32(first), 0)
		loads, lengths, x, y, z := &rows[model.Load], &rows[model.Tether.Rest(0)], &rows[edge], &rows[edge+1], &rows[edge+2]
		for lane, one := range (*[model.Width]tether)(t.tethers.seats[first:]) {
			if loads[lane] > 0 {
				k, way := &s.all[holders[one.pin]-1], f32.Vec{X: x[lane], Y: y[lane], Z: z[lane]}
				k.load = k.load.Add(way.Scale(loads[lane] / (perMass[one.particle] * lengths[lane])).Wide())
			}
		}
	}
}
