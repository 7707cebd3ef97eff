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
	leaf := m.root.innermost()
	*m.world.Behaviour.At(ctx.Table, ctx.Row) = components.Behaviour{
		State: uint16(leaf.Number), Previous: uint16(leaf.Number), Entered: m.world.Clock.Tick,
	}
	if waiting := m.delayed.At(ctx.Table, ctx.Row); waiting != nil {
		*waiting = delayed{}
	}
	// An entity may enter a state again in the tick that it starts in, and must not draw the same numbers.
	ctx.Moment = ^ctx.Moment
	m.enter(ctx, nil, leaf)
}

// React does the entity's reactions, once for each event in the order of sending.
func (m *Machine) React(ctx *formula.Context, inbox Inbox) {
	state := m.world.Behaviour.At(ctx.Table, ctx.Row).State
	name, event := m.nextReaction(state, inbox, 0)
	for event != 0 && m.world.Failure() == nil {
		ctx.Event = event
		for _, r := range m.nodes[state].responses {
			if r.event == name {
				r.actions.run(ctx)
			}
		}
		name, event = m.nextReaction(state, inbox, event)
	}
}

// Take makes a transition, or begins its delay.
func (m *Machine) Take(ctx *formula.Context, c *Choice) {
	ctx.Event = c.event
	if m.postpone(ctx, c) {
		return
	}
	w, now := m.world, m.world.Clock.Tick
	b := w.Behaviour.At(ctx.Table, ctx.Row)
	target := m.States[b.Previous]
	if c.target != toPrevious {
		target = m.States[c.target]
	}
	from, to, within := m.States[b.State], target.innermost(), around(c.source, target)

	for s := from; s != within; s = s.Parent {
		m.nodes[s.Number].exit.run(ctx)
	}
	c.rule.do.run(ctx)
	blend := int64(0)
	if to != from {
		blend = min(m.drawn(ctx, c.rule.blend), math.MaxUint32)
		b.Previous = b.State
	}
	b.State, b.Entered, b.Blend = uint16(to.Number), now, uint32(blend)
	w.Note(state.Happening{What: state.Transited, Transition: uint16(c.rule.number), From: uint16(from.Number), To: b.State}, ctx.Table, ctx.Row)
	m.enter(ctx, within, to)
}

// postpone drops any delay that is running, and reports whether it has begun one for the choice.
func (m *Machine) postpone(ctx *formula.Context, c *Choice) bool {
	waiting := m.delayed.At(ctx.Table, ctx.Row)
	if waiting == nil {
		return false
	}
	*waiting = delayed{}
	if c.waited {
		return false
	}
	now := m.world.Clock.Tick
	due := now + m.drawn(ctx, c.rule.delay)
	if due > now {
		*waiting = delayed{
			Due: due, Event: m.world.Keep(ctx, due),
			Rule: uint32(c.rule.number + 1), Source: uint16(c.source.Number), Target: int16(c.target),
		}
	}
	return due > now
}

// around returns the innermost state that is round two others, or nil. A
// transition stays within that, so it always leaves its source and enters its target.
func around(source, target *State) *State {
	s := source.Parent
	for s != nil && (s == target || !s.holds(target)) {
		s = s.Parent
	}
	return s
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
