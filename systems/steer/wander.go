package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/ground"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

type wander struct {
	Turn *doc.Node `key:"turn" default:"60" is:"expression" unit:"degrees/s" help:"The fastest that it curves."`
	In   *doc.Node `key:"in" is:"expression" otherwise:"anywhere" help:"A shape to stay in."`
	weighted
}

const (
	whim      = 2.5 // s for which a curve lasts
	foresight = 1.5 // s of its way for which a stroller minds walls and bounds
)

func (d *wander) compile(c *compiler) force {
	w, turn, purpose := c.World, c.amount(d.Turn).Number, random.Named("wander")
	bounds := func(*formula.Context) uint64 { return 0 }
	if d.In != nil {
		bounds = c.Compile(d.In, formula.Shape).Ref
	}
	return func(a *agent) (geom.Vec2, bool) {
		key, heading := w.Key(a.ctx).For(purpose), a.heading()
		curve := key.Wave(w.Time()/whim+key.Unit()) * turn(a.ctx) * (geom.Degree * state.Relaxation)
		way := heading.Add(heading.Perp().Scale(curve)).Unit()
		if a.walker() {
			way = veer(heading, key.With(uint64(w.Clock.Tick)), turn(a.ctx))
		}
		reach := float64(a.settings.PreferredSpeed*foresight) + a.settings.Radius
		if s := w.ShapeOf(bounds(a.ctx)); s != nil {
			way = a.keepIn(s, way, reach)
		}
		if hit, blocked := a.wallAhead(way, reach); blocked {
			way = glance(way, hit.Normal, 1-hit.Distance/reach)
			// In a corner each wall would turn it into the other, so it heads out between them.
			second, cornered := a.wallAhead(way, reach/2)
			if cornered && second.Normal.Dot(hit.Normal) < 0.7 {
				way = hit.Normal.Add(second.Normal).Add(way.Scale(0.5)).Unit()
			}
		}
		return a.walk(way)
	}
}

// veer returns a walker's way. A gentle curve would be rounded to straight on at every face, so it
// turns by chance: at the usual rate, as often to either side of a square as not at all.
func veer(heading geom.Vec2, key random.Key, turn float64) geom.Vec2 {
	const usualTurn, widest = 60, 135 * geom.Degree
	angle := key.Between(-widest, widest) * min(turn/usualTurn, 1)
	return heading.Scale(geom.Cos(angle)).Add(heading.Perp().Scale(geom.Sin(angle)))
}

// wallAhead finds a wall of the terrain or an obstacle. Those who live on surfaces meet none.
func (a *agent) wallAhead(way geom.Vec2, reach float64) (ground.Hit, bool) {
	if a.tilted {
		return ground.Hit{}, false
	}
	return a.world.Ground.Ahead(a.position, way, reach, a.settings.Radius, a.world.Off)
}

// glance turns a way along a wall and a little off it, by an urgency from 0 to 1.
func glance(way, normal geom.Vec2, urgency float64) geom.Vec2 {
	along := normal.Perp()
	if along.Dot(way) < 0 {
		along = along.Scale(-1)
	}
	return way.Lerp(along.Add(normal.Scale(0.7)), urgency).Unit()
}

// keepIn turns a way that would leave a shape, and leads back to it from outside.
func (a *agent) keepIn(s *state.Shape, way geom.Vec2, reach float64) geom.Vec2 {
	if !s.Inside(a.position) {
		a.mind(reach)
		return a.toward(s.Closest(a.position).Lerp(s.Centre(), 0.01)).Unit()
	}
	ahead := a.position.Add(a.lift(way.Scale(reach)))
	if s.Inside(ahead) {
		return way
	}
	back := a.flat(s.Closest(ahead).Sub(ahead))
	return glance(way, back.Unit(), min(2*back.Len()/reach, 1))
}

type obstacle struct {
	Within *doc.Node `key:"within" default:"2" is:"expression" unit:"m" help:"How far ahead it looks."`
	weighted
}

func (d *obstacle) compile(c *compiler) force {
	within := c.amount(d.Within).Number
	return func(a *agent) (geom.Vec2, bool) {
		way, reach := a.heading(), within(a.ctx)
		hit, blocked := a.wallAhead(way, reach)
		if !blocked || !(reach > 0) || a.velocity == (geom.Vec2{}) {
			return idle()
		}
		// It turns twice as hard as it would alone, since it is one in a mean.
		return a.walk(glance(way, hit.Normal, min(2*(1-hit.Distance/reach), 1)))
	}
}
