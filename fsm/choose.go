package fsm

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
)

// Inbox is the events that an entity hears in this tick.
type Inbox interface {
	// Next returns the first event of a name that was sent after another, as a
	// context holds them, or 0. A name is its place in Chart.Events.
	Next(name, after int) int
}

// Choice is a transition that an entity is to take or begin.
type Choice struct {
	rule   *rule
	source *State
	target int // a state's number, or toPrevious
	event  int
	waited bool // its delay is over
}

const toPrevious = -1

// Choose finds the first transition that holds for the context's entity. It
// changes nothing, so may run for many at once. The inbox is nil if it is empty.
func (m *Machine) Choose(ctx *formula.Context, b *components.Behaviour, inbox Inbox, choice *Choice) bool {
	// While a delay runs, only the transitions before its own are tried.
	now, end := m.world.Clock.Tick, int32(math.MaxInt32)
	waiting := m.delayed.At(ctx.Table, ctx.Row)
	if waiting != nil && waiting.Rule != 0 {
		end = int32(waiting.Rule) - 1
	}
	options := m.nodes[b.State].options
	for i := range options {
		o := &options[i]
		if o.number >= end {
			break
		}
		switch since := m.since(ctx, b, o); {
		case now-since < o.soonest:
		case o.listens && inbox == nil:
		case o.drawn && m.tooSoon(ctx, o.rule.after, since):
		case o.listens && !o.rule.heard(ctx, inbox):
		case !o.listens && o.when != nil && !o.when(ctx):
		case m.settle(ctx, b, o, choice):
			return true
		}
	}
	if end == math.MaxInt32 || now < waiting.Due {
		return false
	}
	*choice = Choice{
		rule: m.rules[end], source: m.States[waiting.Source], target: int(waiting.Target),
		event: m.world.Recall(waiting.Event), waited: true,
	}
	return true
}

// since returns the tick in which an entity entered an option's source.
func (m *Machine) since(ctx *formula.Context, b *components.Behaviour, o *option) int64 {
	if o.outer {
		return m.enteredOuter(ctx, o.source)
	}
	return b.Entered
}

func (m *Machine) enteredOuter(ctx *formula.Context, s *State) int64 {
	return *m.entered[s.depth].At(ctx.Table, ctx.Row)
}

// settle makes the choice of an option whose trigger holds, and reports whether it has anywhere to go.
func (m *Machine) settle(ctx *formula.Context, b *components.Behaviour, o *option, choice *Choice) bool {
	target, ok := m.pick(ctx, o.rule)
	*choice = Choice{rule: o.rule, source: o.source, target: target, event: ctx.Event}
	ctx.Event = 0
	return ok && !(o.rule.needsPast && b.Previous == b.State)
}

// tooSoon reports whether a duration that began in a tick is still running.
func (m *Machine) tooSoon(ctx *formula.Context, d duration, began int64) bool {
	// This is what rounding it to ticks would say, and is quicker.
	return float64(m.world.Clock.Tick-began)+0.5 <= d.at(ctx, began)*m.world.Rate
}

// drawn returns the ticks of a duration that begins now.
func (m *Machine) drawn(ctx *formula.Context, d duration) int64 {
	if d.seconds == nil {
		return d.ticks
	}
	return m.world.Ticks(d.at(ctx, m.world.Clock.Tick))
}

// at works out a duration's seconds with the random numbers of a tick, so it needs no storing.
func (d duration) at(ctx *formula.Context, tick int64) float64 {
	moment, era := ctx.Moment, ctx.Era
	ctx.Moment, ctx.Era = uint64(tick), uint64(tick)
	seconds := d.seconds(ctx)
	ctx.Moment, ctx.Era = moment, era
	return seconds
}

// heard reports whether an event came for which the condition holds, and leaves the context about it.
func (r *rule) heard(ctx *formula.Context, inbox Inbox) bool {
	for _, name := range r.events {
		for ctx.Event = inbox.Next(name, 0); ctx.Event != 0; ctx.Event = inbox.Next(name, ctx.Event) {
			if r.when == nil || r.when(ctx) {
				return true
			}
			if !r.readsEvent {
				break
			}
		}
	}
	ctx.Event = 0
	return false
}

// pick draws a transition's target. It fails if no weight is above zero.
func (m *Machine) pick(ctx *formula.Context, r *rule) (target int, ok bool) {
	if r.weights == nil {
		return r.to[0].target(), true
	}
	// Each takes the place of those before it by its share of the total so far, so no weight is read twice.
	key, total := m.world.Key(ctx).For(r.lot).With(ctx.Moment), 0.0
	for i, read := range r.weights {
		weight := geom.Clamp(read(ctx), 0, math.MaxFloat32)
		total += weight
		if key.With(uint64(i)).Unit()*total < weight {
			target, ok = r.to[i].target(), true
		}
	}
	return target, ok
}

func (d destination) target() int {
	if d.state == nil {
		return toPrevious
	}
	return d.state.Number
}

// Reacts reports whether an entity in a state has a reaction to anything in its inbox.
func (m *Machine) Reacts(state uint16, inbox Inbox) bool {
	_, event := m.nextReaction(state, inbox, 0)
	return event != 0
}

func (m *Machine) nextReaction(state uint16, inbox Inbox, after int) (name, event int) {
	for _, r := range m.nodes[state].responses {
		if next := inbox.Next(r.event, after); next != 0 && (event == 0 || next < event) {
			name, event = r.event, next
		}
	}
	return name, event
}
