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
func (m *Machine) delaying(b *formula.Block) (rows formula.Rows) {
	if waiting := m.delayed.Column(b.Table); waiting != nil {
		waiting = waiting[b.First:][:len(b.Who)]
		for row := len(waiting) - 1; row >= 0; row-- {
			rows = rows.After(waiting[row].Rule != 0)
		}
	}
	return rows
}

// part appends a party for each state that any of some rows is in.
func (m *Machine) part(b *formula.Block, rows formula.Rows, parties Parties) Parties {
	behaviours := m.world.Behaviour.Column(b.Table)[b.First:][:len(b.Who)]
	for rows != 0 {
		state, alike := behaviours[rows.First()].State, formula.Rows(0)
		for row := len(behaviours) - 1; row >= 0; row-- {
			alike = alike.After(behaviours[row].State == state)
		}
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
func (m *Machine) enteredBy(b *formula.Block, o *option, tick int64) (rows formula.Rows) {
	if o.outer {
		entered := m.entered[o.source.depth].Column(b.Table)[b.First:][:len(b.Who)]
		for row := len(entered) - 1; row >= 0; row-- {
			rows = rows.After(entered[row] <= tick)
		}
		return rows
	}
	behaviours := m.world.Behaviour.Column(b.Table)[b.First:][:len(b.Who)]
	for row := len(behaviours) - 1; row >= 0; row-- {
		rows = rows.After(behaviours[row].Entered <= tick)
	}
	return rows
}
