// Package steer works out how each agent would like to move (Reynolds 1999).
//
// A force answers with the velocity that it would have the agent take up in
// state.Relaxation. The mean of those answers is the mean of the accelerations,
// and a force that wants a standstill can say exactly that.
package steer

import (
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// System steers a world's agents.
type System struct {
	Hosted map[string]Hosted // by name

	world  *state.World
	plans  map[*state.Group][]Plan // by state
	track  ecs.Component[track]
	agents []agent // by worker

	intend, urge, keep func()
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{
		Hosted: map[string]Hosted{}, world: w, plans: map[*state.Group][]Plan{},
		track: ecs.Register[track](w.World, "track"), agents: make([]agent, w.Pool.Workers()),
	}
	s.intend, s.urge, s.keep = w.Agents.Job(s.intendSpan), w.Roamers.Job(s.urgeSpan), w.Roamers.Job(s.keepSpan)
	arrived := formula.OfBool(func(ctx *formula.Context) bool {
		course := w.Course.At(ctx.Table, ctx.Row)
		return course != nil && course.Stage != state.Travelling
	})
	arrived.Sift = s.siftArrived
	w.Words.Name("arrived", state.Plain(w.Course.ID(), arrived))
	return s
}

func (s *System) siftArrived(b *formula.Block, among formula.Rows) (arrived formula.Rows) {
	courses := s.world.Course.Column(b.Table)[b.First:][:len(b.Who)]
	for row := len(courses) - 1; row >= 0; row-- {
		arrived = arrived.After(courses[row].Stage != state.Travelling)
	}
	return arrived & among
}

// Add steers a group by a plan for each of its states, or by one if it has none.
func (s *System) Add(g *state.Group, plans []Plan) {
	s.plans[g], g.Steered = plans, slices.ContainsFunc(plans, func(p Plan) bool { return len(p.terms) > 0 || p.Force != nil })
}

// Intend writes each agent's intent.
func (s *System) Intend() {
	w := s.world
	w.Agents.Cut()
	w.Intents = reuse.Resized(w.Intents, w.Agents.Len)
	s.intend()
}

// agent is the one that a worker is steering: an agent, or a walker or ball that is taken for one.
type agent struct {
	ctx      *formula.Context
	world    *state.World
	position geom.Vec3
	velocity geom.Vec2 // its own, without shoves
	settings *components.Agent
	intent   *state.Intent
	track    *track
	bound    bool // a force has given it a goal in this tick

	plane
	roamer roamer

	closingRate float64
	fadingTrack track
	_           [64]byte // keeps workers off each other's cache lines
}

func (s *System) intendSpan(worker int, ctx *formula.Context, span *state.Span) {
	w, t, plans := s.world, span.Table, s.plans[span.Group]
	positions, velocities, settings := w.Position.Column(t), w.Velocity.Column(t), w.Agent.Column(t)
	courses, behaviours, tracks := w.Course.Column(t), w.Behaviour.Column(t), s.track.Column(t)
	intents, tick, lasts := w.Intents[span.Base:], w.Clock.Tick, min(w.Dt, state.Relaxation)
	a := s.agent(worker, ctx)
	for row := span.Start; row < span.End; row++ {
		ctx.Row = row
		a.begin(positions[row], velocities[row].Flat(), &settings[row], &courses[row], &intents[row])
		if tracks != nil {
			a.track = &tracks[row]
		}
		plan, preferred := a.consult(plans, behaviours, tick)
		a.finish(plan, preferred, lasts)
	}
}

func (s *System) agent(worker int, ctx *formula.Context) *agent {
	a := &s.agents[worker]
	a.ctx, a.world, a.closingRate, a.plane, a.track = ctx, s.world, min(1/closing, s.world.Rate), plane{}, nil
	return a
}

// consult returns the plan of the agent's state, and the velocity that it prefers by that and any that is fading out.
func (a *agent) consult(plans []Plan, behaviours []components.Behaviour, tick int64) (*Plan, geom.Vec2) {
	plan, fading, blended := &plans[0], &plans[0], 1.0
	if behaviours != nil {
		b := &behaviours[a.ctx.Row]
		plan, fading, blended = &plans[b.State], &plans[b.Previous], b.Blended(tick)
	}
	preferred := plan.mean(a)
	a.review(plan, preferred)
	if blended < 1 {
		preferred = a.fade(fading).Lerp(preferred, blended)
	}
	return plan, preferred
}

func (a *agent) begin(position geom.Vec3, velocity geom.Vec2, settings *components.Agent, course *state.Course, intent *state.Intent) {
	if shoved := float64(course.Shoved); shoved > 0 {
		velocity = velocity.Limit(max(velocity.Len()-shoved, 0))
	}
	a.position, a.velocity, a.settings, a.intent, a.bound = position, velocity, settings, intent, false
	intent.Course = state.Course{Goal: course.Goal, Stage: course.Stage, Detour: course.Detour}
	intent.Facing, intent.Range, intent.Avoids = state.Flat{}, 0, settings.Avoidance
	intent.Charted, intent.Confined = false, false
}

// fade returns what the last state's plan wants, and lets it change nothing.
func (a *agent) fade(plan *Plan) geom.Vec2 {
	a.bound = true
	if a.track != nil {
		a.fadingTrack = *a.track
		a.track = &a.fadingTrack
	}
	noted := a.roamer.wish
	preferred := plan.mean(a)
	a.roamer.wish = noted
	return preferred
}

// finish limits what the forces want, and writes the intent.
func (a *agent) finish(plan *Plan, preferred geom.Vec2, lasts float64) {
	force := preferred.Sub(a.velocity).Scale(1 / state.Relaxation).Limit(a.settings.ForceLimit())
	if plan.Force != nil {
		outside := plan.Force(a.ctx).Flat()
		force, preferred = force.Add(outside), preferred.Add(outside.Scale(state.Relaxation))
	}
	limit := a.settings.SpeedLimit()
	velocity := a.velocity.Add(force.Scale(lasts)).Limit(limit)
	if preferred == (geom.Vec2{}) && velocity.Dot(velocity) < standstill*standstill {
		velocity = geom.Vec2{}
	}
	a.intent.Velocity, a.intent.Preferred = state.Narrow(velocity), state.Narrow(preferred.Limit(limit))
	a.intent.SpeedLimit = float32(limit)
	if plan.Face != nil {
		if point, _ := plan.Face(a.ctx, a.position); point.Finite() {
			a.intent.Facing = state.Narrow(point.Sub(a.position).Flat().Unit())
		}
	}
}

// standstill is the speed at which braking ends, in m/s. It would otherwise go on for ever.
const standstill = 0.005
