package steer

import (
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// plane is where the forces work: the ground plan, or the plane that touches a surface.
type plane struct {
	tilted bool
	x, z   geom.Vec3 // its axes, if it is
}

// flat returns the part of a vector that is in the plane.
func (p *plane) flat(v geom.Vec3) geom.Vec2 {
	if p.tilted {
		return p.project(v)
	}
	return v.Flat()
}

func (p *plane) project(v geom.Vec3) geom.Vec2 { return geom.Vec2{X: v.Dot(p.x), Z: v.Dot(p.z)} }

// lift undoes flat.
func (p *plane) lift(v geom.Vec2) geom.Vec3 {
	if p.tilted {
		return p.x.Scale(v.X).Add(p.z.Scale(v.Z))
	}
	return v.At(0)
}

// toward returns the way to a point. On a surface it is as long as the point is
// far, so that the other side of a globe does not seem to be here.
func (a *agent) toward(point geom.Vec3) geom.Vec2 {
	way := point.Sub(a.position)
	if !a.tilted {
		return way.Flat()
	}
	if direction := a.project(way).Unit(); direction != (geom.Vec2{}) {
		return direction.Scale(way.Len())
	}
	return geom.Vec2{X: way.Len()}
}

// roamer is what a walker or ball is steered with, in place of an agent's own.
type roamer struct {
	settings components.Agent
	intent   state.Intent
	weight   float64 // of the force that is being asked
	hops     bool    // it is a walker
	hopped   int32
	wish
}

func (a *agent) walker() bool { return a.tilted && a.roamer.hops }

// lastSteered returns the tick in which that was. A walker is steered only between hops.
func (a *agent) lastSteered() int64 {
	if a.walker() {
		return a.world.Clock.Tick - int64(a.roamer.hopped)
	}
	return a.world.Clock.Tick - 1
}

// wish is what the forces of a plan have said besides their mean.
type wish struct {
	total  float64 // the weight of those that had something to do
	pull   float64 // the weight of the heaviest that has a target; negative if it flees
	quarry geom.Vec3
	prey   ecs.Entity
}

// chase notes a target, for one that goes by the way there. The sense is 1 toward it, or -1.
func (a *agent) chase(point geom.Vec3, thing state.Thing, sense float64) {
	if r := &a.roamer; a.tilted && r.weight > math.Abs(r.pull) {
		r.pull, r.quarry, r.prey = r.weight*sense, point, thing.Entity
	}
}

// Urge writes the urge of each walker and ball that is choosing.
func (s *System) Urge() {
	w := s.world
	if len(w.Roamers.Groups) == 0 {
		return
	}
	w.Roamers.Cut()
	w.Urges = reuse.Resized(w.Urges, w.Roamers.Len)
	s.altered = reuse.Zeroed(s.altered, len(w.Roamers.Spans))
	s.urge()
	s.keep()
}

func (s *System) urgeSpan(worker int, ctx *formula.Context, span *state.Span) {
	if !span.Group.Steered && span.Table.Has(s.world.Hop.ID()) {
		return // walkers that never steer need no urges
	}
	w, t, plans := s.world, span.Table, s.plans[span.Group]
	positions, velocities, stances := w.Position.Column(t), w.Velocity.Column(t), w.Stance.Column(t)
	courses, behaviours, tracks := w.Course.Column(t), w.Behaviour.Column(t), s.track.Column(t)
	a := s.agent(worker, ctx)
	r := &a.roamer
	r.hops = t.Has(w.Hop.ID())
	altered := false
	for row := span.Start; row < span.End; row++ {
		stance, urge := &stances[row], &w.Urges[span.Base+row]
		if !stance.Choosing {
			continue
		}
		ctx.Row = row
		if tracks != nil {
			a.track = &tracks[row]
		}
		settings := a.roam(stance)
		a.begin(positions[row], a.flat(velocities[row]), settings, &courses[row], &r.intent)
		plan, preferred := a.consult(plans, behaviours, w.Clock.Tick)

		*urge = state.Urge{Preferred: a.lift(preferred), Quarry: r.quarry, Prey: r.prey, Course: r.intent.Course}
		altered = altered || urge.Course != courses[row]
		if r.total > 0 {
			urge.Will, urge.Pull = state.Steered, r.pull/r.total
		} else if len(plan.terms) > 0 {
			urge.Will = state.Idle
		}
		if plan.Force != nil {
			urge.Force = plan.Force(ctx)
		}
		if !urge.Preferred.Finite() || !urge.Force.Finite() {
			w.Fault(ctx, span.Group.Pos, "steering gave a velocity that is infinite or NaN")
		}
	}
	s.altered[span.Number] = altered
}

// roam readies the agent to stand for a walker or a ball, and returns its settings.
func (a *agent) roam(stance *state.Stance) *components.Agent {
	r, x := &a.roamer, stance.Normal.Perp()
	a.plane, r.wish, r.hopped = plane{true, x, x.Cross(stance.Normal)}, wish{}, stance.Hopped
	r.settings = components.Agent{Radius: stance.Radius, PreferredSpeed: stance.Pace, MaxForce: components.Automatic}
	return &r.settings
}

// keepSpan stores the courses, now that no expression is reading them.
func (s *System) keepSpan(_ int, _ *formula.Context, span *state.Span) {
	if !s.altered[span.Number] {
		return
	}
	stances, courses := s.world.Stance.Column(span.Table), s.world.Course.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		if stances[row].Choosing {
			courses[row] = s.world.Urges[span.Base+row].Course
		}
	}
}
