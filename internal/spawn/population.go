// Package spawn makes and removes entities, and moves them between groups. What
// is asked for waits in resources until a fixed point in the tick.
package spawn

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/room"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
)

// Population is the comings and goings of a world.
type Population struct {
	world      *state.World
	Kinds      []Kind // by group
	recipes    []*Recipe
	scattering uint32 // the first of the recipes for Scatter
	// OnLeave are told of each entity just before it despawns or joins a group.
	OnLeave []func(*formula.Context)

	orders     *[]order
	departures *[]departure

	opening    bool // the world is being loaded
	assembling bool // a copy of a thing is being built
	newcomer   []newcomer
	room       room.Room
	surveyed   bool            // the room holds the agents of this moment
	visited    []state.Habitat // those that have been surveyed at this moment
}

// Kind is how to make a member of a group.
type Kind struct {
	Traits   *trait.Set
	Habitat  state.Habitat          // nil for those that stand on the terrain
	Assembly *Assembly              // nil unless they are spawned many at a time, as one thing
	Closed   bool                   // none can be spawned
	Seated   bool                   // each has a seat of its habitat to itself, so there can be a share of them
	Tumbles  bool                   // its members may be turned any way, and not only about Y
	Form     func(*formula.Context) // gives a new one the form that its traits may read, or is nil
	Quit     func(*formula.Context) // is told of one that is about to join another group, or is nil
	Recast   func(*formula.Context) // gives one that has joined its new form, or is nil
	Start    func(*formula.Context) // starts its behaviour, or is nil
}

// departure is an entity that is to leave its group.
type departure struct {
	Entity ecs.Entity
	Joins  uint64 // the Ref of another, or 0 to be removed
}

// newcomer is an entity that is in place, and has yet to look about it.
type newcomer struct {
	entity       ecs.Entity
	recipe       *Recipe // nil if it joined
	group, index uint32  // that it came in with
}

// New returns the population of a world.
func New(w *state.World) *Population {
	return &Population{
		world:  w,
		orders: ecs.NewList[order](w.World, "spawn orders"), departures: ecs.NewList[departure](w.World, "departures"),
	}
}

// Leave asks for an entity to join a group, or to be removed if that is nil.
func (p *Population) Leave(e ecs.Entity, joins *state.Group) {
	d := departure{Entity: e}
	if joins != nil {
		d.Joins = joins.Ref()
	}
	*p.departures = append(*p.departures, d)
}

// Open makes the entities that a world starts with. Having no room for them is a fault.
func (p *Population) Open() {
	p.opening = true
	p.Settle()
	p.opening, p.newcomer, p.room, p.world.Log = false, nil, room.Room{}, nil
	for _, r := range p.recipes {
		if r.once && !slices.ContainsFunc(*p.orders, func(o order) bool { return o.Recipe == r.number }) {
			r.table = nil // a million rows are worth letting go
		}
	}
}

// Grow adds a tick's worth to the orders that have a rate, lets those that were
// waiting for room try again, and settles.
func (p *Population) Grow() {
	for i := range *p.orders {
		o := &(*p.orders)[i]
		if r := p.recipes[o.Recipe]; r.Rate != nil && r.group.Enabled {
			o.Due += float64(max(*r.Rate, 0) * p.world.Dt)
		}
		o.Waiting = false
	}
	p.Settle()
}

// Settle does what has been asked for. What the newcomers ask for waits until the next time.
func (p *Population) Settle() {
	w := p.world
	if len(*p.departures) == 0 && len(*p.orders) == 0 {
		return
	}
	for _, d := range *p.departures {
		p.depart(d)
	}
	changed := len(*p.departures) > 0
	*p.departures = (*p.departures)[:0]
	p.fill()
	if changed || len(p.newcomer) > 0 {
		w.Rearranged()
	}
	p.welcomeAll()
}

func (p *Population) welcomeAll() {
	for _, n := range p.newcomer {
		p.welcome(n)
	}
	p.newcomer = p.newcomer[:0]
}

func (p *Population) about(e ecs.Entity) *formula.Context {
	ctx := p.world.Context(0)
	ctx.Table, ctx.Row = p.world.Locate(e)
	return ctx
}

func (p *Population) depart(d departure) {
	w := p.world
	if !w.Alive(d.Entity) {
		return // it has been removed already
	}
	for _, told := range p.OnLeave {
		told(p.about(d.Entity))
	}
	who, g := *w.Identity.Get(w.World, d.Entity), w.GroupOf(d.Joins)
	if g == nil {
		p.Report(state.Despawned, d.Entity)
		_ = w.Despawn(d.Entity) // it is alive
		return
	}
	// A piece of something that joins its own group stays the same piece.
	kind := &p.Kinds[g.Number]
	if quit := p.Kinds[who.Group].Quit; quit != nil && who.Group != g.Number {
		quit(p.about(d.Entity))
	}
	moves := who.Group != g.Number || !kind.Closed && kind.Assembly == nil
	if moves {
		who.Group, who.Index = g.Number, g.Made
		g.Made++
		*w.Identity.Get(w.World, d.Entity) = who
		_ = w.Move(d.Entity, w.Table(g.Components...)) // it is alive
	}
	p.Report(state.Joined, d.Entity)
	ctx := p.about(d.Entity)
	if b := w.Behaviour.At(ctx.Table, ctx.Row); b != nil {
		*b = components.Behaviour{} // its old state means nothing here
	}
	if course := w.Course.At(ctx.Table, ctx.Row); course != nil {
		*course = state.Course{}
	}
	if moves && kind.Recast != nil {
		kind.Recast(ctx)
	}
	kind.Traits.Clear(ctx)
	kind.Traits.Begin(ctx, false, nil)
	p.newcomer = append(p.newcomer, newcomer{entity: d.Entity, index: who.Index, group: who.Group})
}

func (p *Population) welcome(n newcomer) {
	ctx := p.about(n.entity)
	if who := p.world.Identity.At(ctx.Table, ctx.Row); who == nil || who.Group != n.group || who.Index != n.index {
		return // it joined, and has left again
	}
	kind := p.Kinds[n.group]
	if kind.Traits.Social {
		var given []*trait.Trait
		if n.recipe != nil {
			given = n.recipe.given
		}
		kind.Traits.Begin(ctx, true, given)
	}
	if kind.Start != nil {
		kind.Start(p.about(n.entity))
	}
}

// conceive makes a member that is not yet counted, and returns its context.
func (p *Population) conceive(r *Recipe, table *ecs.Table) *formula.Context {
	w := p.world
	ctx := p.about(table.Spawn())
	who := w.Identity.At(table, ctx.Row)
	*who = components.Identity{ID: w.Clock.NextID, Index: r.group.Made, Group: r.group.Number}
	if a := p.Kinds[r.group.Number].Assembly; a != nil {
		who.Index = *a.made
	}
	return ctx
}

// stand puts the context's entity at a place, with the traits that it has there.
// The row is of the recipe's table, if it has one. It returns an agent's radius.
func (p *Population) stand(ctx *formula.Context, r *Recipe, at geom.Vec3, row int) (radius float64) {
	w, kind := p.world, &p.Kinds[r.group.Number]
	*w.Position.At(ctx.Table, ctx.Row) = at
	kind.Traits.Clear(ctx)
	given := r.give(ctx, row)
	ctx.Moment = 0
	*w.Orientation.At(ctx.Table, ctx.Row) = r.facing(ctx)
	if kind.Form != nil {
		kind.Form(ctx)
	}
	if kind.Assembly == nil {
		kind.Traits.Begin(ctx, false, given)
	}
	if a := w.Agent.At(ctx.Table, ctx.Row); a != nil {
		return a.Radius
	}
	return 0
}

// admit counts the context's entity.
func (p *Population) admit(ctx *formula.Context, r *Recipe) {
	p.Report(state.Spawned, state.Self(ctx))
	p.newcomer = append(p.newcomer, newcomer{state.Self(ctx), r, r.group.Number, r.group.Made})
	p.world.Clock.NextID++
	r.group.Made++
}

func (p *Population) fault(r *Recipe, format string, args ...any) {
	p.world.Fault(p.world.Context(0), r.pos, fmt.Sprintf(format, args...))
}
