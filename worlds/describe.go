package worlds

import (
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/scene"
)

// rowsOf returns a batch's part of a column, or nil if its table has none.
func rowsOf[T any](c ecs.Component[T], at *entityBatch) []T {
	if column := c.Column(at.Table); column != nil {
		return column[at.Row:][:len(at.Entities)]
	}
	return nil
}

// describe fills in a batch of a group's members. It goes a column at a time, so that each pays only for what it has.
func (w *World) describe(at *entityBatch) {
	s, g, batch := w.state, w.groups[at.Group], at.Entities
	clear(batch)
	handles, who, velocities := at.Table.Entities()[at.Row:], at.Who, rowsOf(s.Velocity, at)
	for i := range batch {
		e := &batch[i]
		e.Handle, e.ID, e.Index, e.Look, e.Group, e.State = handles[i], who[i].ID, who[i].Index, g.look, int32(g.Number), -1
		e.Position, e.Velocity, e.Orientation = at.Positions[i], velocities[i], at.Orientations[i]
	}
	for i, b := range at.Behaviours {
		batch[i].State = int32(b.State)
	}
	for i := range at.Agents {
		batch[i].Radius = at.Agents[i].Radius
	}
	for i, stride := range at.Strides {
		batch[i].Character, batch[i].Stride = at.Character, stride
	}
	w.describeDwellers(at, batch)
	w.describeBodies(at, batch)
	w.describeParticles(at, batch)
	w.tint(g, &w.view.desks[at.Worker].ctx, batch)
	g.applyDyes(batch)
}

func (w *World) describeDwellers(at *entityBatch, batch []Entity) {
	for i, stance := range rowsOf(w.state.Stance, at) {
		batch[i].Radius, batch[i].Normal = stance.Radius, stance.Normal
	}
	for i, hop := range rowsOf(w.state.Hop, at) {
		if hop.Next != hop.Face {
			batch[i].Hop = float32(hop.Done) / float32(hop.Ticks)
		}
	}
}

func (w *World) describeBodies(at *entityBatch, batch []Entity) {
	bulks := rowsOf(w.state.Bulk, at)
	for i := range bulks {
		if e := &batch[i]; e.Look == LookBody {
			e.Model, e.Marked = w.view.models[bulks[i].Collider], w.view.activate.Marked(at.Table, at.Row+i)
			e.Radius = e.Model.radius * w.state.SwellingOf(bulks[i].Collider).Scale
		}
	}
}

func (g *group) tinted() bool {
	return slices.ContainsFunc(g.tints, func(t scene.Tint) bool { return t.Colour != nil || t.Level != nil })
}

func (w *World) tint(g *group, ctx *formula.Context, batch []Entity) {
	if !g.tinted() {
		return
	}
	w.reading(ctx, batch[0].Handle)
	for i := range batch {
		e := &batch[i]
		if tint := &g.tints[max(e.State, 0)]; tint.Colour != nil {
			e.Color = tint.Colour(ctx)
		} else if tint.Level != nil {
			e.Level, e.Ramp = float32(tint.Level(ctx)), (*Ramp)(tint.Ramp)
		}
		ctx.Row++
	}
}
