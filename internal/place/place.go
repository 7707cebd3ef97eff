// Package place keeps the places of a world: slots that serve one agent each,
// and the queues of those who wait for them.
package place

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Places is all those of one world.
type Places struct {
	world  *state.World
	all    []*Place
	ticket ecs.Component[ticket]
}

// Place is some slots and their queue.
type Place struct {
	name    string
	number  uint32 // from 1
	slots   slots
	line    line // along which they wait; without one they wait where they are
	spacing float64

	queue *[]ecs.Entity // in order of coming; 0 for one who has left since it was last served
	*tally
}

// tally is what has become of a queue.
type tally struct {
	Waiting int32
	Ranked  int32 // those after so many have joined since it was last served
	Stirred bool  // since then, someone has come or gone
}

// ticket is an agent's claim. Only groups that claim have the column.
type ticket struct {
	Spot  geom.Vec3 // where to go
	Place uint32    // its number, or 0 for none
	Seat  int32     // its slot if it holds one, or else its rank in the queue
	Holds bool
}

// New returns a world's places, and adds their names to the vocabulary.
func New(w *state.World) *Places {
	ps := &Places{world: w}
	ps.addWords()
	return ps
}

// Find returns the place of a name, or nil.
func (ps *Places) Find(name string) *Place {
	if i := slices.IndexFunc(ps.all, func(p *Place) bool { return p.name == name }); i >= 0 {
		return ps.all[i]
	}
	return nil
}

// Names lists the places.
func (ps *Places) Names() (names []string) {
	for _, p := range ps.all {
		names = append(names, p.name)
	}
	return names
}

// Admit lets a group's members claim.
func (ps *Places) Admit(g *state.Group) {
	ps.ticket = ecs.Register[ticket](ps.world.World, "ticket")
	g.Require(ps.ticket.ID())
}

// Admits reports whether a group's members can claim.
func (ps *Places) Admits(g *state.Group) bool { return g.Has(ps.ticket.ID()) }

// Claim gives an agent a slot of the best of some places, or a rank in its queue.
// It keeps a claim that it has to one of them, and gives up any other.
func (ps *Places) Claim(ctx *formula.Context, among []*Place) {
	t, at := ps.ticket.At(ctx.Table, ctx.Row), ps.world.PositionIn(ctx.Table, ctx.Row)
	if slices.ContainsFunc(among, func(p *Place) bool { return p.number == t.Place }) {
		return
	}
	ps.Release(ctx)
	p := slices.MinFunc(among, func(a, b *Place) int {
		return cmp.Or(cmp.Compare(a.load(), b.load()), cmp.Compare(a.distance(at), b.distance(at)))
	})
	if p.Waiting == 0 && p.slots.free() > 0 {
		p.seat(t, at)
		return
	}
	*t = ticket{Spot: at, Place: p.number, Seat: int32(len(*p.queue))}
	*p.queue = append(*p.queue, state.Self(ctx))
	p.Waiting, p.Stirred = p.Waiting+1, true
}

// load returns how many turns of a slot a newcomer would wait for.
func (p *Place) load() float64 {
	return max(float64(p.Waiting-p.slots.free()+1), 0) / float64(len(p.slots.points))
}

func (p *Place) distance(from geom.Vec3) float64 { return p.slots.nearest(from).Sub(from).Len() }

func (p *Place) seat(t *ticket, from geom.Vec3) {
	slot := p.slots.take(from)
	*t = ticket{Spot: p.slots.points[slot], Place: p.number, Seat: slot, Holds: true}
}

// Release gives up an entity's slot or rank, if it has one.
func (ps *Places) Release(ctx *formula.Context) {
	t := ps.claimOf(ctx)
	if t == nil {
		return
	}
	p := ps.all[t.Place-1]
	if t.Holds {
		p.slots.mark(t.Seat, +1)
	} else {
		(*p.queue)[t.Seat] = 0
		p.Waiting--
	}
	*t, p.Stirred = ticket{}, true
}

func (ps *Places) claimOf(ctx *formula.Context) *ticket {
	if t := ps.ticket.At(ctx.Table, ctx.Row); t != nil && t.Place != 0 {
		return t
	}
	return nil
}
