package steer

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Most of a crowd is on its way to some point, and has no other care. Those
// agents are steered in batches, to the bits that seek and finish would give.
// Short loops let the processor work on several at once, where one agent's roots and divisions would wait on each other.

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
	trips [64]trip
	count int
}

type trip struct {
	row       int
	within    float64
	point     geom.Vec3
	velocity  geom.Vec2
	preferred geom.Vec2
	distance  float64
}

// board adds the context's agent, and reports whether the batch is then full.
func (c *cruise) board(ctx *formula.Context, b *beeline) (full bool) {
	p := &c.trips[c.count]
	p.row, p.within, p.point = ctx.Row, b.within, b.point(ctx)
	c.count++
	return c.count == len(c.trips)
}

// aim finds the velocity that each prefers.
func (c *cruise) aim(t *columns, closingRate float64) {
	trips := c.trips[:c.count]
	for i := range trips {
		p := &trips[i]
		p.velocity = unshoved(t.velocities[p.row].Flat(), &t.courses[p.row])
	}
	for i := range trips {
		p := &trips[i]
		way := p.point.Flat().Sub(t.positions[p.row].Flat())
		short := way.Sub(p.velocity.Scale(state.Relaxation))
		p.distance, p.preferred = way.Len(), short.Scale(closingRate).Add(geom.Vec2{}).Limit(t.settings[p.row].PreferredSpeed)
	}
}

// steer writes the intent of one who is simply going on, and reports false for any other.
func (p *trip) steer(settings *components.Agent, course *state.Course, intent *state.Intent, lasts float64) bool {
	force, limit := settings.ForceLimit(), settings.SpeedLimit()
	goesOn := p.distance > p.within && course.Goal == pointKey(p.point)
	if !goesOn || !geom.Finite(p.distance+p.point.Y) || force*state.Relaxation < settings.PreferredSpeed || p.preferred == (geom.Vec2{}) {
		return false
	}
	velocity := p.velocity.Add(p.preferred.Sub(p.velocity).Scale(1 / state.Relaxation).Limit(force).Scale(lasts))
	intent.Velocity, intent.Preferred = state.Narrow(velocity.Limit(limit)), state.Narrow(p.preferred.Limit(limit))
	intent.Facing, intent.SpeedLimit = state.Flat{}, float32(limit)
	intent.Range = f32.Greater(float32(p.distance-float64(2*settings.Radius)), 0)
	intent.Course = state.Course{Goal: course.Goal, Detour: course.Detour}
	intent.Avoids, intent.Charted, intent.Confined = settings.Avoidance, false, false
	return true
}
