package action

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

type send struct {
	Event  string               `key:"event,required,short" help:"Its name."`
	Within *doc.Node            `key:"within" is:"expression" help:"Only others within this distance hear it."`
	At     *doc.Node            `key:"at" is:"expression" help:"Where it comes from. By default, the sender."`
	To     *doc.Node            `key:"to" is:"expression" help:"Only this entity or group hears it."`
	With   doc.Named[*doc.Node] `key:"with" is:"expression" help:"Values that its hearers read as event.NAME."`
}

func (d *send) compile(_ *Compiler, n *doc.Node, scope state.Scope) Action {
	w, name := scope.World, random.Named(d.Event)
	origin := func(ctx *formula.Context) geom.Vec3 { return w.PositionIn(ctx.Table, ctx.Row) }
	if d.At != nil {
		origin = scope.Compile(d.At, formula.Vector).Vector
	} else if d.Within != nil && len(scope.Groups) == 0 {
		scope.Report.Errorf(d.Within.KeyPos, `with no sender, "within" needs "at" to be measured from`)
	}
	within := func(*formula.Context) float64 { return -1 }
	if d.Within != nil {
		e := scope.Compile(d.Within, formula.Number)
		if within = func(ctx *formula.Context) float64 { return max(e.Number(ctx), 0) }; e.Constant && e.Number(nil) < 0 {
			scope.Report.Errorf(d.Within.Pos, "within must be at least 0, not %s", d.Within.Shown())
		}
	}
	var to formula.Expr
	if d.To != nil {
		if to = scope.Compile(d.To, formula.Any); to.Type != formula.Entity && to.Type != formula.Group && to.Type != formula.Any {
			scope.Report.Errorf(d.To.Pos, "to must be an entity or a group, not %v", to.Type)
		}
	}
	names, values := make([]random.Key, len(d.With)), make([]formula.Expr, len(d.With))
	for i, entry := range d.With {
		names[i], values[i] = random.Named(entry.Name), scope.Compile(entry.Node, formula.Any)
	}
	return func(ctx *formula.Context) {
		e := state.Event{Name: name, Sender: state.Self(ctx), Origin: origin(ctx), Within: within(ctx)}
		if to.Ref != nil {
			switch ref := to.Ref(ctx); {
			case ref == 0:
				return // to nobody
			case to.Type == formula.Group:
				e.Group = ref
			default:
				e.To = ecs.Entity(ref)
			}
		}
		if !w.Post(e) {
			ctx.Fault(ctx, n.KeyPos, fmt.Sprintf("more than the limit of %d events are under way", state.MaxEvents))
			return
		}
		for i := range values {
			w.Enclose(state.Datum{Name: names[i], Value: values[i].Value(ctx)})
		}
	}
}

// enclosure is a value that some action sends with an event.
type enclosure struct {
	event  string
	node   *doc.Node
	scope  state.Scope
	events []string // that the action responds to

	of    formula.Type
	known bool // of is worked out, or is being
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
		for _, value := range with.Items {
			c.enclosures = append(c.enclosures, &enclosure{event: event, node: value, scope: scope, events: events})
		}
	}
}

// Hearing returns a scope in which event.NAME reads one of these events, or any if none is given.
func (c *Compiler) Hearing(scope state.Scope, events []string) state.Scope {
	w, report := scope.World, scope.Report
	scope.Event = func(name string, at diag.Pos) formula.Expr {
		key := random.Named(name)
		of, enclosed, others := c.typeOf(name, events, report)
		switch {
		case enclosed:
		case name == "sender":
			return w.Living(formula.OfRef(formula.Entity, func(ctx *formula.Context) uint64 {
				if e := w.EventOf(ctx); e != nil {
					return uint64(e.Sender)
				}
				return 0
			}))
		case name == "position":
			return formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
				if e := w.EventOf(ctx); e != nil {
					return e.Origin
				}
				return state.Nowhere()
			})
		case len(others) > 0:
			report.Warnf(at, "nobody sends a value %q with this event, so it is 0%s", name, diag.Suggest(name, append(others, "sender", "position")))
		}
		return w.Living(formula.Stored(of, func(ctx *formula.Context) formula.Value { return w.Enclosed(ctx, key) }))
	}
	return scope
}

// typeOf returns the type with which a value is sent, and the names of the events' other values.
// One that no action sends may come from the host, and can be read as any type.
func (c *Compiler) typeOf(name string, events []string, report *diag.Report) (of formula.Type, enclosed bool, others []string) {
	for _, e := range c.enclosures {
		if events != nil && !slices.Contains(events, e.event) {
			continue
		}
		if e.node.Key != name {
			others = append(others, e.node.Key)
			continue
		}
		if enclosed = true; !e.known {
			quiet := e.scope
			e.known, quiet.Report = true, new(diag.Report) // it is reported where it is compiled
			if e.of = c.Hearing(quiet, e.events).Compile(e.node, formula.Any).Type; e.of == formula.Bool {
				e.of = formula.Number
			}
		}
		if of == formula.Any {
			of = e.of
		} else if e.of != of && e.of != formula.Any {
			report.Errorf(e.node.Pos, "event.%s is sent here as %v, but elsewhere as %v", name, e.of, of)
		}
	}
	return of, enclosed, others
}
