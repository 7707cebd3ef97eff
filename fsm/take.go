package fsm

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// run does the actions. Each run has random numbers of its own, for ranges too.
func (list actions) run(ctx *formula.Context) {
	for _, action := range list {
		ctx.Moment = uint64(random.Key(ctx.Moment).With(0))
		ctx.Era = ctx.Moment
		action(ctx)
	}
}

// Start puts a new entity in the initial state, and does the actions of entering it.
func (m *Machine) Start(ctx *formula.Context) {
	leaf, now := m.root.innermost(), m.world.Clock.Tick
	*m.world.Behaviour.At(ctx.Table, ctx.Row) = components.Behaviour{State: uint16(leaf.Number), Previous: uint16(leaf.Number), Entered: now}
	if waiting := m.delayed.At(ctx.Table, ctx.Row); waiting != nil {
		*waiting = delayed{}
	}
	m.enter(ctx, nil, leaf)
}

// React does the entity's reactions, once for each event in the order of sending.
func (m *Machine) React(ctx *formula.Context, inbox Inbox) {
	state := m.world.Behaviour.At(ctx.Table, ctx.Row).State
	for name, event := m.nextReaction(state, inbox, 0); event != 0 && m.world.Failure() == nil; name, event = m.nextReaction(state, inbox, event) {
		ctx.Event = event
		for _, r := range m.nodes[state].responses {
			if r.event == name {
				r.actions.run(ctx)
			}
		}
	}
}

// Take makes a transition, or begins its delay.
func (m *Machine) Take(ctx *formula.Context, c *Choice) {
	w, now := m.world, m.world.Clock.Tick
	ctx.Event = c.event
	if waiting := m.delayed.At(ctx.Table, ctx.Row); waiting != nil {
		*waiting = delayed{}
		if delay := m.drawn(ctx, c.rule.delay, now); delay > 0 && !c.waited {
			*waiting = delayed{now + delay, w.Keep(ctx, now+delay), uint32(c.rule.number + 1), uint16(c.source.Number), int16(c.target)}
			return
		}
	}
	b := w.Behaviour.At(ctx.Table, ctx.Row)
	target := m.States[b.Previous]
	if c.target != toPrevious {
		target = m.States[c.target]
	}
	from, to := m.States[b.State], target.innermost()
	// A transition always leaves its source and enters its target, and stays within what holds both.
	within := c.source.Parent
	for within != nil && (within == target || !within.holds(target)) {
		within = within.Parent
	}

	for s := from; s != within; s = s.Parent {
		m.nodes[s.Number].exit.run(ctx)
	}
	c.rule.do.run(ctx)
	blend := uint32(0)
	if to != from {
		b.Previous, blend = b.State, uint32(min(m.drawn(ctx, c.rule.blend, now), math.MaxUint32))
	}
	b.State, b.Entered, b.Blend = uint16(to.Number), now, blend
	w.Log = append(w.Log, state.Happening{
		What: state.Transited, Transition: uint16(c.rule.number), From: uint16(from.Number), To: b.State,
		Group: m.group.Number, ID: w.Identity.At(ctx.Table, ctx.Row).ID,
	})
	m.enter(ctx, within, to)
}

// enter enters the states from just within one down to another.
func (m *Machine) enter(ctx *formula.Context, within, s *State) {
	if s == within {
		return
	}
	m.enter(ctx, within, s.Parent)
	if !s.Leaf() {
		*m.entered[s.depth].At(ctx.Table, ctx.Row) = m.world.Clock.Tick
	}
	m.nodes[s.Number].enter.run(ctx)
}
