package steer

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/state"
)

// neighbourly is the keys of the forces that heed other entities.
type neighbourly struct {
	Of     *doc.Node `key:"of,short" is:"expression" otherwise:"its own" help:"The group that it heeds."`
	Within *doc.Node `key:"within" is:"expression" unit:"m" otherwise:"1.5 for separate, and else 4" help:"How far it looks."`
	weighted
}

// neighbourhood is who an agent heeds.
type neighbourhood struct {
	group  func(*formula.Context) uint64
	within func(*formula.Context) float64
}

func (d *neighbourly) neighbourhood(c *compiler, within string) neighbourhood {
	n := neighbourhood{group: formula.Fixed(formula.Group, formula.Value{Ref: c.Groups[0].Ref()}).Ref}
	if d.Of != nil {
		n.group = c.Compile(d.Of, formula.Group).Ref
	}
	if d.Within == nil {
		d.Within = c.entry.Stand("within", within)
	}
	n.within = c.amount(d.Within).Number
	return n
}

// each visits the neighbours with the way to each, and returns their number.
func (n neighbourhood) each(a *agent, visit func(other *near.Point, way geom.Vec2, reach float64)) (count float64) {
	g, self, reach := a.world.GroupOf(n.group(a.ctx)), state.Self(a.ctx), n.within(a.ctx)
	if g == nil || !(reach > 0) {
		return 0
	}
	g.Near().Within(a.position, reach, func(other *near.Point) bool {
		if other.Entity != self {
			count++
			visit(other, a.toward(other.At), reach)
		}
		return true
	})
	return count
}

type separate struct{ neighbourly }

func (d *separate) compile(c *compiler) force {
	around := d.neighbourhood(c, "1.5")
	return func(a *agent) (geom.Vec2, bool) {
		var away geom.Vec2
		count := around.each(a, func(_ *near.Point, way geom.Vec2, reach float64) {
			if way == (geom.Vec2{}) {
				away = away.Add(a.anyWay())
			}
			away = away.Sub(way.Unit().Scale(1 - way.Len()/reach))
		})
		return away.Scale(2).Limit(1).Scale(a.settings.PreferredSpeed), count > 0
	}
}

type align struct{ neighbourly }

func (d *align) compile(c *compiler) force {
	w, around := c.World, d.neighbourhood(c, "4")
	return func(a *agent) (geom.Vec2, bool) {
		var sum geom.Vec2
		around.each(a, func(other *near.Point, _ geom.Vec2, _ float64) {
			sum = sum.Add(a.flat(*w.Velocity.Get(w.World, other.Entity)))
		})
		if sum.Dot(sum) < standstill*standstill {
			return idle()
		}
		return a.walk(sum)
	}
}

type cohere struct{ neighbourly }

func (d *cohere) compile(c *compiler) force {
	around := d.neighbourhood(c, "4")
	return func(a *agent) (geom.Vec2, bool) {
		var sum geom.Vec2
		count := around.each(a, func(_ *near.Point, way geom.Vec2, _ float64) { sum = sum.Add(way) })
		if count == 0 {
			return idle()
		}
		return sum.Scale(1 / count).Limit(a.settings.PreferredSpeed), true // it would be there in a second
	}
}

type avoid struct{ neighbourly }

// horizon is how far ahead a collision is worth swerving from, in seconds.
const horizon = 3

func (d *avoid) compile(c *compiler) force {
	w, around := c.World, d.neighbourhood(c, "4")
	return func(a *agent) (geom.Vec2, bool) {
		soonest, swerve := math.Inf(1), geom.Vec2{}
		around.each(a, func(other *near.Point, way geom.Vec2, _ float64) {
			closing, berth := a.velocity.Sub(a.flat(*w.Velocity.Get(w.World, other.Entity))), float64(2*a.settings.Radius)
			if theirs := w.Agent.Get(w.World, other.Entity); theirs != nil {
				berth += theirs.Radius
			} else if theirs := w.Stance.Get(w.World, other.Entity); theirs != nil {
				berth += theirs.Radius
			}
			// They are closest at this time, and miss each other by this much to the side.
			time, side := way.Dot(closing)/closing.Dot(closing), closing.Unit().Perp()
			if miss := way.Dot(side); time > 0 && time < min(soonest, horizon) && math.Abs(miss) < berth {
				soonest, swerve = time, side.Scale(math.Copysign(1, 0.01-miss))
			}
		})
		if soonest > horizon {
			return idle()
		}
		return a.accelerate(swerve.Scale(a.settings.PreferredSpeed * (1 - soonest/horizon) / state.Relaxation))
	}
}
