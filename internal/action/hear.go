package action

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// enclosure is a value that some action sends with an event.
type enclosure struct {
	event  string
	node   *doc.Node
	scope  state.Scope
	events []string // that the action responds to

	of    formula.Type
	known bool // of is worked out, or is being
}

// among reports whether it is sent with one of some events, or with any if none is given.
func (e *enclosure) among(events []string) bool {
	return events == nil || slices.Contains(events, e.event)
}

// Survey notes what an action sends, so that its hearers can be checked. The
// events are those that it responds to. Every action is surveyed before any is compiled.
func (c *Compiler) Survey(action *doc.Node, scope state.Scope, events []string) {
	n := action.Get("send")
	if n == nil {
		return
	}
	event := n.Text
	if name := n.Get("event"); name != nil {
		event = name.Text
	}
	c.Sent = append(c.Sent, event)
	if with := n.Get("with"); with != nil && with.Kind == doc.Map {
		if c.enclosures == nil {
			c.enclosures = map[string][]*enclosure{}
		}
		for _, value := range with.Items {
			e := &enclosure{event: event, node: value, scope: scope, events: events}
			c.enclosures[value.Key] = append(c.enclosures[value.Key], e)
		}
	}
}

// Hearing returns a scope in which event.NAME reads one of these events, or any if none is given.
func (c *Compiler) Hearing(scope state.Scope, events []string) state.Scope {
	w, report := scope.World, scope.Report
	scope.Event = func(name string, at diag.Pos) formula.Expr {
		of, enclosed := c.typeOf(name, events, report)
		switch {
		case enclosed:
		case name == "sender":
			return sender(w)
		case name == "position":
			return origin(w)
		default:
			c.warnUnsent(name, events, at, report)
		}
		return datum(w, random.Named(name), of)
	}
	return scope
}

func sender(w *state.World) formula.Expr {
	return w.Living(formula.OfRef(formula.Entity, func(ctx *formula.Context) uint64 {
		if e := w.EventOf(ctx); e != nil {
			return uint64(e.Sender)
		}
		return 0
	}))
}

func origin(w *state.World) formula.Expr {
	return formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
		if e := w.EventOf(ctx); e != nil {
			return e.Origin
		}
		return state.Nowhere()
	})
}

// datum reads one of an event's values as a type.
func datum(w *state.World, name random.Key, of formula.Type) formula.Expr {
	e := w.Living(formula.Stored(of, func(ctx *formula.Context) formula.Value { return w.Enclosed(ctx, name) }))
	if of != formula.Any {
		return e
	}
	// Only the run can tell that the host has sent an entity, which stands for its position as any other does.
	e.Vector = func(ctx *formula.Context) geom.Vec3 {
		v := w.Enclosed(ctx, name)
		if v.Ref != 0 {
			return w.PositionIn(w.Locate(ecs.Entity(v.Ref)))
		}
		return v.Vector()
	}
	e.Bool = func(ctx *formula.Context) bool {
		v := w.Enclosed(ctx, name)
		return v.Number() != 0 || w.Alive(ecs.Entity(v.Ref))
	}
	return e
}

// warnUnsent warns of a value that no action sends, unless the events have none, and so may be the host's.
func (c *Compiler) warnUnsent(name string, events []string, at diag.Pos, report *diag.Report) {
	var others []string
	for other, all := range c.enclosures {
		if slices.ContainsFunc(all, func(e *enclosure) bool { return e.among(events) }) {
			others = append(others, other)
		}
	}
	if others != nil {
		hint := report.Suggest(name, append(others, "sender", "position"))
		report.Warnf(at, "nobody sends a value %q with this event, so it is 0%s", name, hint)
	}
}

// typeOf returns the type with which a value is sent.
// One that no action sends may come from the host, and can be read as any type.
func (c *Compiler) typeOf(name string, events []string, report *diag.Report) (of formula.Type, enclosed bool) {
	for _, e := range c.enclosures[name] {
		if !e.among(events) {
			continue
		}
		enclosed = true
		switch sent := c.sentAs(e); {
		case of == formula.Any:
			of = sent
		case sent != of && sent != formula.Any:
			report.Errorf(e.node.Pos, "event.%s is sent here as %v, but elsewhere as %v", name, sent, of)
		}
	}
	return of, enclosed
}

// sentAs returns the type of an enclosure, or Any while that depends on itself.
func (c *Compiler) sentAs(e *enclosure) formula.Type {
	if !e.known {
		e.known = true
		quiet := e.scope
		quiet.Report = new(diag.Report) // it is reported where it is compiled
		e.of = c.Hearing(quiet, e.events).Compile(e.node, formula.Any).Type
	}
	if e.of == formula.Bool {
		return formula.Number
	}
	return e.of
}
