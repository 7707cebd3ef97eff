package steer

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

type navigate struct {
	Target *doc.Node `key:"target,required,short" is:"expression" help:"A point, shape, entity or group; or a list of shapes, for the nearest by that way."`
	Within *doc.Node `key:"within" default:"0.5" is:"expression" unit:"m" help:"How near counts as arrived, along the way."`
	weighted
}

// A goal that leaps by more than this, in metres and as a share of its distance, makes the old way useless.
const leap, leapShare = 1.5, 0.25

// nearing is how far outside "within" an agent begins to look at its target, in metres.
const nearing = 3

func (d *navigate) compile(c *compiler) force {
	w := c.World
	if !c.Groups[0].Has(w.Agent.ID()) {
		c.Report.Errorf(c.entry.Pos, "only agents navigate; on a surface, use seek")
	}
	c.plan.hasGoal = true
	c.Groups[0].Require(w.Bearing.ID())
	destination, within := d.destination(c.Scope), c.amount(d.Within).Number
	fixed := w.Errands[len(w.Errands)-1].Fixed
	return func(a *agent) (geom.Vec2, bool) {
		b, tick := w.Bearing.At(a.ctx.Table, a.ctx.Row), w.Clock.Tick
		if b.Asked > tick {
			return idle() // it has one way at a time
		}
		exits, point, thing := destination(a.ctx, a.position)
		if !point.Finite() {
			return idle()
		}
		fresh := b.Asked < tick || tick == 0 || exits != b.Exits
		if point != b.Goal && !fresh {
			moved := point.Sub(b.Planned).Len()
			if fresh = moved > max(leap, leapShare*point.Sub(a.position).Len()); moved > drift && b.Leg >= state.Last {
				b.Due = 0
			}
		}
		if fresh {
			b.Leg, b.Due, b.Shape, b.Lost, b.Insists = state.Planning, 0, 0, false, false
		}
		a.intent.Avoids = a.intent.Avoids && !b.Insists
		b.Goal, b.Exits, b.Fixed, b.Asked = point, exits, fixed, tick+1
		if exits != 0 {
			thing.Shape = w.ShapeOf(uint64(b.Shape))
		}
		wanted, active := a.navigate(b, thing, within(a.ctx))
		if fresh && b.Leg == state.Planning {
			return a.velocity, true // it will most likely have its way in the next tick
		}
		return wanted, active
	}
}

func (d *navigate) destination(scope state.Scope) state.Destination {
	isShape := func(n *doc.Node) bool {
		_, written := scope.Literal(n)
		return written || scope.World.Shape(n.Text) != nil || slices.Contains(scope.Assumed, n.Text)
	}
	if n := d.Target; n.Kind == doc.List && (slices.ContainsFunc(n.Items, isShape) || len(n.Items) != 3 && len(n.Items) > 0 && doc.IsName(n.Items[0].Text)) {
		return scope.Nearest(n)
	}
	e := scope.Compile(d.Target, formula.Any)
	destination, ok := scope.Destination(e, d.Target.Pos)
	if !ok {
		scope.Report.Errorf(d.Target.Pos, "%s must be a point, a shape, an entity, a group or a list of shapes, not %v", d.Target.Label(), e.Type)
	}
	return destination
}

// navigate follows a bearing, and arrives as seek does once the way's end is near.
func (a *agent) navigate(b *state.Bearing, thing state.Thing, within float64) (geom.Vec2, bool) {
	g := goal{point: b.Aim, distance: math.Inf(1)}
	switch {
	case b.Lost:
	case thing.Shape != nil:
		g.key = movingKey(thing.Shape.Ref(), thing.Shape.Centre())
	case thing.Entity != 0:
		g.key = movingKey(uint64(thing.Entity), b.Goal)
	case b.Exits == 0:
		g.key = pointKey(b.Goal)
	}
	way := a.toward(b.Aim)
	distance := way.Len()
	switch left := distance + float64(b.Beyond); {
	case b.Leg == state.Planning || b.Leg == state.Halted || b.Exits != 0 && !b.Lost && thing.Shape == nil:
		a.aim(&g, -1)
		return geom.Vec2{}, true
	case b.Lost && b.Leg == state.Last:
		a.aim(&g, -1)
		return a.shortOf(&g).Scale(a.closingRate).Limit(a.settings.PreferredSpeed), true
	case b.Leg == state.Last && (b.Exits == 0 || left <= within+nearing || a.intent.Course.Stage != state.Travelling):
		return a.finishWay(b, thing, g.key, within)
	case !b.Lost && b.Leg == state.Underway:
		g.distance = left
	}
	if a.aim(&g, within); a.intent.Course.Stage == state.Settled && a.intent.Course.Goal == g.key {
		return geom.Vec2{}, true
	}
	a.chart(min(distance+float64(4*a.settings.Radius), g.distance-float64(2*a.settings.Radius))) // one who stands just past a turn may bar it
	return way.Scale(a.settings.PreferredSpeed / max(distance, 1e-9)), true
}

// finishWay walks the last leg, which is clear of walls.
func (a *agent) finishWay(b *state.Bearing, thing state.Thing, key uint32, within float64) (geom.Vec2, bool) {
	var g goal
	if b.Exits != 0 {
		// The nearest point of a shape may be in a wall, so the way's own end serves until it has arrived.
		if a.locate(&g, thing.Shape.Closest(a.position), thing); g.distance > within && a.toward(b.Aim).Len() > a.settings.Radius {
			g.point = b.Aim.Add(a.lift(a.toward(b.Aim).Unit().Scale(2 * a.settings.Radius)))
		}
	} else {
		a.locate(&g, b.Goal.Add(b.Aim.Sub(b.Planned)), thing) // moved as far as it was snapped
	}
	g.key = key
	a.aim(&g, within)
	reach, charted := a.intent.Range, a.intent.Charted
	wanted, active := a.approach(&g)
	a.intent.Range, a.intent.Charted = reach, charted
	a.chart(g.distance - float64(2*a.settings.Radius))
	return wanted, active
}
