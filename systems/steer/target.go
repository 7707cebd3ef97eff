package steer

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

type seek struct {
	Target *doc.Node `key:"target,required,short" is:"expression" help:"A point, shape, entity or group."`
	Within *doc.Node `key:"within" default:"0.5" is:"expression" unit:"m" help:"How near counts as arrived."`
	weighted
}

func (d *seek) compile(c *compiler) force {
	c.plan.hasGoal = true
	sought, near := c.Compile(d.Target, formula.Any), c.amount(d.Within)
	target, within := targetOf(sought, d.Target, c.Scope), near.Number
	if sought.Type == formula.Vector && near.Constant {
		c.beeline = &beeline{sought.Vector, within(nil)}
	}
	return func(a *agent) (geom.Vec2, bool) {
		point, thing := target(a.ctx, a.position)
		if !point.Finite() {
			return idle()
		}
		var g goal
		a.chase(point, thing, 1)
		a.locate(&g, point, thing)
		a.aim(&g, within(a.ctx))
		return a.approach(&g)
	}
}

type pursue seek

const (
	longestLead = 1.5 // s
	// Within so many radii of its quarry a pursuer stops giving way, or it would politely sidestep it.
	pounceRadii = 6
)

func (d *pursue) compile(c *compiler) force {
	c.plan.hasGoal = true
	w, target, within := c.World, Target(d.Target, c.Scope), c.amount(d.Within).Number
	return func(a *agent) (geom.Vec2, bool) {
		point, thing := target(a.ctx, a.position)
		if !point.Finite() {
			return idle()
		}
		var g goal
		a.chase(point, thing, 1)
		a.locate(&g, point, thing)
		a.aim(&g, within(a.ctx))
		if thing.Entity != 0 {
			lead := geom.Clamp(g.distance/(a.settings.PreferredSpeed+standstill), 0, longestLead)
			g.point = point.Add(w.Velocity.Get(w.World, thing.Entity).Scale(lead))
			a.intent.Avoids = a.intent.Avoids && g.distance > pounceRadii*a.settings.Radius
		}
		return a.approach(&g)
	}
}

type flee struct {
	Target *doc.Node `key:"target,required,short" is:"expression" help:"A point, shape, entity or group."`
	Within *doc.Node `key:"within" is:"expression" unit:"m" otherwise:"any distance" help:"It has nothing to do when further away than this."`
	weighted
}

func (d *flee) compile(c *compiler) force {
	target, within := Target(d.Target, c.Scope), func(*formula.Context) float64 { return math.Inf(1) }
	if d.Within != nil {
		within = c.amount(d.Within).Number
	}
	return func(a *agent) (geom.Vec2, bool) {
		point, thing := target(a.ctx, a.position)
		away := a.position.Sub(point)
		switch {
		case !point.Finite():
			return idle()
		case thing.Shape != nil && thing.Shape.Inside(a.position):
			away = a.position.Sub(thing.Shape.Centre())
		case away.Len() > within(a.ctx):
			return idle()
		}
		a.chase(point, thing, -1)
		way := a.flat(away).Unit()
		if way == (geom.Vec2{}) {
			way = a.anyWay()
		}
		a.mind(math.Inf(1))
		return a.walk(way)
	}
}
