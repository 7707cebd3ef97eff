package worlds

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

// Explain returns an entity's explanation, which is empty if it is gone. It is slow, and changes no result.
func (w workings) Explain(e ecs.Entity) (x backstage.Explanation) {
	who := w.state.Identity.Get(w.state.World, e)
	if who == nil {
		return x
	}
	g, ctx := w.groups[who.Group], w.reading(new(formula.Context), e)
	for _, v := range g.Variables {
		x.Variables = append(x.Variables, w.read(v.Name, &v.Read, ctx))
	}
	for _, pull := range w.view.steer.Explain(ctx) {
		x.Forces = append(x.Forces, backstage.Force(pull))
	}
	if g.machine == nil {
		return x
	}
	for _, wait := range g.machine.Waits(ctx) {
		t := backstage.Trigger{Transition: wait.Transition, To: wait.To, Cause: wait.Cause, Elapsed: wait.Elapsed, After: wait.After, Events: wait.Events}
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

func (w *World) read(expression string, e *formula.Expr, ctx *formula.Context) backstage.Reading {
	r, v := backstage.Reading{Expression: expression}, e.Value(ctx)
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
func (w workings) Diagram(group string) (fsm.Diagram, bool) {
	if g := w.state.Group(group); g != nil && w.groups[g.Number].chart != nil {
		return w.groups[g.Number].chart.Diagram(), true
	}
	return fsm.Diagram{}, false
}
