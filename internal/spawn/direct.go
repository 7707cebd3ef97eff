package spawn

import (
	"fmt"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// These are for a system that makes and removes its own entities, in a phase of its own.

// Make makes members of a group at once. Each is given to place before it gets its traits.
// It reports whether there was room for them.
func (p *Population) Make(g *state.Group, count int, place func(ctx *formula.Context, i int)) bool {
	return p.make(g, count, nil, 0, place, nil)
}

// make is Make with the variables of a recipe's row, and a last step for each. Either may be nil.
func (p *Population) make(g *state.Group, count int, r *Recipe, row int, place func(*formula.Context, int), finish func(*formula.Context)) bool {
	w, kind := p.world, &p.Kinds[g.Number]
	if w.Len()+count > state.MaxEntities {
		w.Fault(w.Context(0), g.Pos, fmt.Sprintf("a count of %d more %s would pass the limit of %d entities", count, g.Name, state.MaxEntities))
		return false
	}
	table := w.Table(g.Components...)
	table.Reserve(count)
	first := table.Len()
	for i := range count {
		ctx := p.about(table.Spawn())
		who := w.Identity.At(table, ctx.Row)
		*who = components.Identity{ID: w.Clock.NextID, Index: g.Made, Group: g.Number}
		w.Clock.NextID, g.Made, w.Orientation.At(table, ctx.Row).W = w.Clock.NextID+1, g.Made+1, 1
		place(ctx, i)
		kind.Traits.Clear(ctx)
		kind.Traits.Begin(ctx, false, r.give(ctx, row))
		if finish != nil {
			finish(ctx)
		}
		p.Report(state.Spawned, state.Self(ctx))
	}
	w.Rearranged()
	for i, e := range table.Entities()[first:] {
		if n := (newcomer{e, r, g.Number, g.Made - uint32(count-i)}); p.assembling {
			p.newcomer = append(p.newcomer, n) // it waits for the rest of its thing, and for all who come with that
		} else {
			p.welcome(n)
		}
	}
	return true
}

// Report logs what has befallen a living entity.
func (p *Population) Report(what state.What, e ecs.Entity) {
	if t, row := p.world.Locate(e); !p.opening {
		p.world.Note(state.Happening{What: what}, t, row)
	}
}

// Remove despawns an entity at once, if it is alive.
func (p *Population) Remove(e ecs.Entity) { p.depart(departure{Entity: e}) }
