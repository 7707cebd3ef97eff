package action

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

type send struct {
	Event  string               `key:"event,required,short" help:"Its name."`
	Within *doc.Node            `key:"within" is:"expression" unit:"m" otherwise:"any distance" help:"Only others within this distance hear it."`
	At     *doc.Node            `key:"at" is:"expression" otherwise:"the sender" help:"Where it comes from."`
	To     *doc.Node            `key:"to" is:"expression" otherwise:"everyone" help:"Only this entity or group hears it."`
	With   doc.Named[*doc.Node] `key:"with" is:"expression" help:"Values that its hearers read as event.NAME."`
}

func (d *send) compile(_ *Compiler, n *doc.Node, scope state.Scope) Action {
	if d.Event == "" {
		scope.Report.Errorf(n.Pos, "an event needs a name")
	}
	w, name := scope.World, random.Named(d.Event)
	origin, within, address := d.origin(scope), d.reach(scope), d.address(scope)
	names, values := make([]random.Key, len(d.With)), make([]formula.Expr, len(d.With))
	for i, entry := range d.With {
		names[i], values[i] = random.Named(entry.Name), scope.Compile(entry.Node, formula.Any)
	}
	return func(ctx *formula.Context) {
		to, group, anybody := address(ctx)
		if !anybody {
			return
		}
		e := state.Event{Name: name, Sender: state.Self(ctx), Origin: origin(ctx), Within: within(ctx), To: to, Group: group}
		if !w.Post(e) {
			ctx.Fault(ctx, n.KeyPos, fmt.Sprintf("more than the limit of %d events are under way", state.MaxEvents))
			return
		}
		for i := range values {
			w.Enclose(state.Datum{Name: names[i], Value: values[i].Value(ctx)})
		}
	}
}

func (d *send) origin(scope state.Scope) func(*formula.Context) geom.Vec3 {
	if d.At != nil {
		return scope.Compile(d.At, formula.Vector).Vector
	}
	if d.Within != nil && len(scope.Groups) == 0 {
		scope.Report.Errorf(d.Within.KeyPos, `with no sender, "within" needs "at" to be measured from`)
	}
	w := scope.World
	return func(ctx *formula.Context) geom.Vec3 { return w.PositionIn(ctx.Table, ctx.Row) }
}

// reach compiles an event's Within.
func (d *send) reach(scope state.Scope) func(*formula.Context) float64 {
	if d.Within == nil {
		return func(*formula.Context) float64 { return -1 }
	}
	e := scope.Compile(d.Within, formula.Number)
	if e.Constant && e.Number(nil) < 0 {
		scope.Report.Errorf(d.Within.Pos, "within must be at least 0, not %s", d.Within.Shown())
	}
	return func(ctx *formula.Context) float64 { return max(e.Number(ctx), 0) }
}

// address compiles an event's To and Group. One that is for nobody is not sent at all.
func (d *send) address(scope state.Scope) func(*formula.Context) (to ecs.Entity, group uint64, anybody bool) {
	if d.To == nil {
		return func(*formula.Context) (ecs.Entity, uint64, bool) { return 0, 0, true }
	}
	e := scope.Compile(d.To, formula.Any)
	if e.Type != formula.Entity && e.Type != formula.Group && e.Type != formula.Any {
		scope.Report.Errorf(d.To.Pos, "to must be an entity or a group, not %v", e.Type)
	}
	return func(ctx *formula.Context) (ecs.Entity, uint64, bool) {
		ref := e.Ref(ctx)
		if e.Type == formula.Group {
			return 0, ref, ref != 0
		}
		return ecs.Entity(ref), 0, ref != 0
	}
}
