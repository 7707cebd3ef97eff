package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/steer/internal/model"
)

//go:generate go run ./internal/gen -out cruise_amd64.s

// Most of a crowd is on its way to some point, and has no other care. Those
// agents are steered in batches, to the bits that seek and finish would give.

// beeline is a force that seeks a point, and has a fixed within.
type beeline struct {
	point  func(*formula.Context) geom.Vec3
	within float64
}

// beeline returns the plan's if that is all there is to it, or nil.
func (p *Plan) beeline() *beeline {
	if len(p.terms) != 1 || p.terms[0].fixed <= 0 || p.Force != nil || p.Face != nil {
		return nil
	}
	return p.terms[0].beeline
}

// cruise is a batch of agents on beelines.
type cruise struct {
	trips [64]model.Trip
	count int
}

// board adds the context's agent, and reports whether the batch is then full.
func (c *cruise) board(ctx *formula.Context, b *beeline) (full bool) {
	p := &c.trips[c.count]
	p.Row, p.Within, p.Point = ctx.Row, b.within, b.point(ctx)
	c.count++
	return c.count == len(c.trips)
}

// intendCruise steers the batch, and empties it.
func (a *agent) intendCruise(t *columns) {
	c := &a.cruise
	if c.count == 0 {
		return
	}
	going := c.pace(t, &model.Tick{Lasts: a.lasts, ClosingRate: a.closingRate})
	for i := range c.trips[:c.count] {
		p := &c.trips[i]
		course, intent := &t.courses[p.Row], &t.intents[p.Row]
		if going>>(i&63)&1 == 0 || course.Goal != pointKey(p.Point) {
			a.intend(t, p.Row)
			continue
		}
		intent.Course = state.Course{Goal: course.Goal, Detour: course.Detour}
		intent.Avoids, intent.Charted, intent.Confined = t.settings[p.Row].Avoidance, false, false
	}
	c.count = 0
}

// pacePlain writes the numbers of the trips' intents. It returns a bit for each who is simply going on, and so has the right ones.
func pacePlain(trips []model.Trip, t *columns, tick *model.Tick) (going uint64) {
	for i := range trips {
		p := &trips[i]
		settings, intent := &t.settings[p.Row], &t.intents[p.Row]
		velocity, way := unshoved(t.velocities[p.Row].Flat(), &t.courses[p.Row]), p.Point.Flat().Sub(t.positions[p.Row].Flat())
		distance, short := way.Len(), way.Sub(velocity.Scale(state.Relaxation))
		preferred := short.Scale(tick.ClosingRate).Add(geom.Vec2{}).Limit(settings.PreferredSpeed)
		force, limit := settings.ForceLimit(), settings.SpeedLimit()
		if distance > p.Within && geom.Finite(distance+p.Point.Y) && settings.PreferredSpeed <= force*state.Relaxation && preferred != (geom.Vec2{}) {
			going |= 1 << i
		}
		velocity = velocity.Add(preferred.Sub(velocity).Scale(1 / state.Relaxation).Limit(force).Scale(tick.Lasts))
		intent.Velocity, intent.Preferred = state.Narrow(velocity.Limit(limit)), state.Narrow(preferred.Limit(limit))
		intent.Facing, intent.SpeedLimit = state.Flat{}, float32(limit)
		intent.Range = f32.Greater(float32(distance-float64(2*settings.Radius)), 0)
	}
	return going
}
