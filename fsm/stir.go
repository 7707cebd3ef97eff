package fsm

import (
	"math"

	"github.com/jostle/jostle/internal/formula"
)

// Parties is scratch for Stirring.
type Parties []party

// party is those of a block who are in one state, and the options that they have yet to try.
type party struct {
	rows    formula.Rows
	options []option
}

// Stirring returns those of some rows, all with empty inboxes, for which Choose may find
// a transition. Most are at rest in any tick, and this shows it for a fraction of the cost.
func (m *Machine) Stirring(b *formula.Block, among formula.Rows, scratch *Parties) formula.Rows {
	resting := among &^ m.delaying(b)
	parties := m.part(b, resting, (*scratch)[:0])
	*scratch = parties
	// Each transition is tried once, for all the parties that it leaves.
	for next := parties.next(); next != nil && resting != 0; next = parties.next() {
		var rows formula.Rows
		for i := range parties {
			if p := &parties[i]; len(p.options) > 0 && p.options[0].sameAs(next) {
				rows, p.options = rows|p.rows, p.options[1:]
			}
		}
		resting &^= m.triggered(b, rows&resting, next)
	}
	return among &^ resting
}

// delaying returns the rows that are waiting out a delay.
func (m *Machine) delaying(b *formula.Block) formula.Rows {
	var delays formula.Poll
	if waiting := m.delayed.Column(b.Table); waiting != nil {
		waiting = formula.Share(b, waiting)
		for row := range waiting {
			delays = delays.Next(waiting[row].Rule != 0)
		}
	}
	return b.Ayes(delays)
}

// part appends a party for each state that any of some rows is in.
func (m *Machine) part(b *formula.Block, rows formula.Rows, parties Parties) Parties {
	behaviours := formula.Share(b, m.world.Behaviour.Column(b.Table))
	for rows != 0 {
		state, same := behaviours[rows.First()].State, formula.Poll(0)
		for row := range behaviours {
			same = same.Next(behaviours[row].State == state)
		}
		alike := b.Ayes(same)
		parties, rows = append(parties, party{alike, m.nodes[state].options}), rows&^alike
	}
	return parties
}

// next returns the first in the file of the options that are yet to be tried, or nil.
func (parties Parties) next() (first *option) {
	least := int32(math.MaxInt32)
	for _, p := range parties {
		if len(p.options) > 0 && p.options[0].number < least {
			first, least = &p.options[0], p.options[0].number
		}
	}
	return first
}

// sameAs reports whether two options have one trigger, which is timed by one column.
func (o *option) sameAs(other *option) bool {
	return o.number == other.number && o.outer == other.outer && (!o.outer || o.source.depth == other.source.depth)
}

// triggered returns those of some rows for which an option's trigger holds.
func (m *Machine) triggered(b *formula.Block, rows formula.Rows, o *option) formula.Rows {
	if o.listens || rows == 0 {
		return 0
	}
	if o.soonest > 0 {
		rows &= m.enteredBy(b, o, m.world.Clock.Tick-o.soonest)
	}
	if o.drawn {
		behaviours, rest := m.world.Behaviour.Column(b.Table), rows
		for rows = 0; rest != 0; rest = rest.Rest() {
			row := rest.First()
			if ctx := b.At(row); !m.tooSoon(ctx, o.rule.after, m.since(ctx, &behaviours[ctx.Row], o)) {
				rows |= 1 << row
			}
		}
	}
	if o.when != nil {
		rows = o.rule.sieve(b, rows)
	}
	return rows
}

// enteredBy returns the rows that have been in an option's source since a tick or before.
func (m *Machine) enteredBy(b *formula.Block, o *option, tick int64) formula.Rows {
	var early formula.Poll
	if o.outer {
		entered := formula.Share(b, m.entered[o.source.depth].Column(b.Table))
		for row := range entered {
			early = early.Next(entered[row] <= tick)
		}
		return b.Ayes(early)
	}
	behaviours := formula.Share(b, m.world.Behaviour.Column(b.Table))
	for row := range behaviours {
		early = early.Next(behaviours[row].Entered <= tick)
	}
	return b.Ayes(early)
}
