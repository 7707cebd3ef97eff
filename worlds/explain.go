package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

// Explanation is why an entity does what it does. Its components are for [ecs.World.Inspect] to give.
type Explanation struct {
	Variables []Reading
	Triggers  []Trigger // out of its state, in the order of trying
	Forces    []Force
}

// Reading is an expression and its value, with a text for each column as [Field.Append] writes it.
type Reading struct {
	Expression string
	Value      []string
}

// Trigger is a transition that an entity is waiting for. Its times are in seconds.
type Trigger struct {
	Transition int // its order in the behaviour
	To, Cause  string

	Elapsed, After float64  // the time in its "from" state, and what it needs, as drawn for this entry
	Events         []string // one of which it needs
	When           string   // its condition, if it has one,
	Holds          *bool    // and whether that holds; nil if that depends on an event
	Terms          []Reading

	Delay *float64 // what is left of it, once it has been triggered
}

// Force is what one steering entry would do in the next tick.
type Force struct {
	Name         string
	Weight       float64
	Active       bool      // it has something to do, and so counts in the mean
	Acceleration geom.Vec3 // in m/s²
}

// Explain returns an entity's explanation, which is empty if it is gone. It is for tools, and is slow. It changes no result.
func (w *World) Explain(e ecs.Entity) (x Explanation) {
	who := w.state.Identity.Get(w.state.World, e)
	if who == nil {
		return x
	}
	g, ctx := w.groups[who.Group], w.reading(new(formula.Context), e)
	for _, v := range g.Variables {
		x.Variables = append(x.Variables, w.read(v.Name, &v.Read, ctx))
	}
	for _, pull := range w.view.steer.Explain(ctx) {
		x.Forces = append(x.Forces, Force(pull))
	}
	if g.machine == nil {
		return x
	}
	for _, wait := range g.machine.Waits(ctx) {
		t := Trigger{Transition: wait.Transition, To: wait.To, Cause: wait.Cause, Elapsed: wait.Elapsed, After: wait.After, Events: wait.Events}
		if wait.Delayed {
			t.Delay = &wait.Left
		}
		if wait.When != nil {
			if t.When = wait.When.Text; !wait.Unknown {
				t.Holds = &wait.Holds
			}
			for _, term := range g.termsOf(wait.When) {
				t.Terms = append(t.Terms, w.read(term.text, &term.Expr, ctx))
			}
		}
		x.Triggers = append(x.Triggers, t)
	}
	return x
}

func (w *World) read(expression string, e *formula.Expr, ctx *formula.Context) Reading {
	r, v := Reading{Expression: expression}, e.Value(ctx)
	for column := range columnsOf(e.Type) {
		r.Value = append(r.Value, string(w.appendValue(nil, e.Type, v, column)))
	}
	return r
}

// term is a part of a condition.
type term struct {
	text string
	formula.Expr
}

// termsOf compiles those of a condition, when they are first asked for.
func (g *group) termsOf(condition *doc.Node) []term {
	terms, known := g.terms[condition]
	if known {
		return terms
	}
	for _, text := range formula.Terms(condition, g.inner.Triggers) {
		scope := g.inner
		scope.Report = new(diag.Report)
		if e := scope.Compile(&doc.Node{Kind: doc.Scalar, Text: text}, formula.Any); !scope.Report.Failed() && !e.Constant {
			terms = append(terms, term{text, e})
		}
	}
	if g.terms == nil {
		g.terms = map[*doc.Node][]term{}
	}
	g.terms[condition] = terms
	return terms
}

// Diagram returns the states and transitions of a group's behaviour, and whether it has one.
func (w *World) Diagram(group string) (Diagram, bool) {
	if g := w.state.Group(group); g != nil && w.groups[g.Number].chart != nil {
		return w.groups[g.Number].chart.Diagram(), true
	}
	return Diagram{}, false
}
