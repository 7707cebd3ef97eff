package fsm

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

// Diagram is a chart as plain data, for drawing.
type Diagram struct {
	States []Box // in file order
	Arrows []Arrow
	Events []string // that it listens for
}

// Box is a state of a diagram.
type Box struct {
	Name           string
	Parent         string // empty for an outermost one
	Initial, Final bool   // Initial: entering its parent, or starting, leads into it
}

// Arrow is a transition as it is drawn. Its ends are states' names, or "any" and "previous".
type Arrow struct {
	From, To, Label string
	Transition      int // its order in the file
}

// Diagram returns the chart's.
func (c *Chart) Diagram() Diagram {
	d := Diagram{Arrows: c.arrows(), Events: slices.Clone(c.Events)}
	for _, s := range c.States {
		box := Box{Name: s.Name, Initial: s.holds(c.root.initial), Final: s.final}
		if s.Parent != nil {
			box.Parent, box.Initial = s.Parent.Name, s.holds(s.Parent.initial)
		}
		d.States = append(d.States, box)
	}
	return d
}

// Wait is a transition out of an entity's state, and how near it is to firing. Times are in seconds.
type Wait struct {
	Transition int
	To, Cause  string

	Elapsed, After float64  // in its source, and as drawn for this entry; After is 0 if it has none
	Events         []string // one of which it needs
	When           *doc.Node
	Holds          bool // its When does, unless that is Unknown
	Unknown        bool // its When reads an event, and there is none to read

	Delayed bool    // it has been triggered,
	Left    float64 // and fires after so long
}

// Waits lists the ways out of the context's entity's state, in the order of trying. It changes nothing.
func (m *Machine) Waits(ctx *formula.Context) (all []Wait) {
	w := m.world
	b, waiting := w.Behaviour.At(ctx.Table, ctx.Row), m.delayed.At(ctx.Table, ctx.Row)
	for _, o := range m.nodes[b.State].options {
		t, r, since := m.transitions[o.number], o.rule, b.Entered
		if o.outer {
			since = *m.entered[o.source.depth].At(ctx.Table, ctx.Row)
		}
		wait := Wait{
			Transition: r.number, To: t.targets(), Cause: r.cause, Events: m.eventNames(r.events), When: t.When, Unknown: r.readsEvent,
			Elapsed: float64(w.Clock.Tick-since) / w.Rate, After: float64(r.after.ticks) / w.Rate,
		}
		if o.drawn {
			wait.After = float64(w.Ticks(r.after.at(ctx, since))) / w.Rate
		}
		wait.Holds = r.when != nil && !r.readsEvent && r.when(ctx)
		if waiting != nil && int(waiting.Rule) == r.number+1 {
			wait.Delayed, wait.Left = true, float64(waiting.Due-w.Clock.Tick)/w.Rate
		}
		all = append(all, wait)
	}
	return all
}

func (t *transition) targets() string {
	var names []string
	for _, d := range t.to {
		if d.state == nil {
			names = append(names, previousState)
		} else {
			names = append(names, d.state.Name)
		}
	}
	return strings.Join(names, " or ")
}
