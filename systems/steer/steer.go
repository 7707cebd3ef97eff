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

	world   *state.World
	plans   map[*state.Group][]Plan // by state
	track   ecs.Component[track]
	agents  []agent // by worker
	altered []bool  // by span of roamers: an urge has a new course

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

func (s *System) siftArrived(b *formula.Block, among formula.Rows) formula.Rows {
	courses := formula.Share(b, s.world.Course.Column(b.Table))
	var arrived formula.Poll
	for row := range courses {
		arrived = arrived.Next(courses[row].Stage != state.Travelling)
	}
	return b.Ayes(arrived) & among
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

	cruise cruise

	lasts       float64 // the time for which a force acts, in seconds
	closingRate float64
	fadingTrack track
	_           [64]byte // keeps workers off each other's cache lines
}

// columns is what steering reads and writes of a table's agents.
type columns struct {
	positions, velocities []geom.Vec3
	settings              []components.Agent
	courses               []state.Course
	behaviours            []components.Behaviour // nil if they have none
	tracks                []track                // likewise
	intents               []state.Intent
	plans                 []Plan
}

func (s *System) intendSpan(worker int, ctx *formula.Context, span *state.Span) {
	w, table := s.world, span.Table
	t := &columns{
		w.Position.Column(table), w.Velocity.Column(table), w.Agent.Column(table), w.Course.Column(table),
		w.Behaviour.Column(table), s.track.Column(table), w.Intents[span.Base:], s.plans[span.Group],
	}
	a, tick := s.agent(worker, ctx), w.Clock.Tick
	for row := span.Start; row < span.End; row++ {
		plan, blending := &t.plans[0], false
		if t.behaviours != nil {
			plan, blending = &t.plans[t.behaviours[row].State], t.behaviours[row].Blended(tick) < 1
		}
		ctx.Row = row
		if b := plan.beeline(); b == nil || blending || t.courses[row].Stage != state.Travelling {
			a.intend(t, row)
		} else if a.cruise.board(ctx, b) {
			a.intendCruise(t)
		}
	}
	a.intendCruise(t)
}

// intend steers one agent, by any plan.
func (a *agent) intend(t *columns, row int) {
	a.ctx.Row = row
	a.begin(t.positions[row], t.velocities[row].Flat(), &t.settings[row], &t.courses[row], &t.intents[row])
	if t.tracks != nil {
		a.track = &t.tracks[row]
	}
	a.finish(a.consult(t.plans, t.behaviours, a.world.Clock.Tick))
}

func (s *System) agent(worker int, ctx *formula.Context) *agent {
	a := &s.agents[worker]
	a.ctx, a.world, a.closingRate, a.plane, a.track = ctx, s.world, min(1/closing, s.world.Rate), plane{}, nil
	a.lasts = min(s.world.Dt, state.Relaxation)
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

// unshoved returns an agent's own part of its velocity.
func unshoved(velocity geom.Vec2, course *state.Course) geom.Vec2 {
	if course.Shoved > 0 {
		return slowed(velocity, float64(course.Shoved))
	}
	return velocity
}

func slowed(velocity geom.Vec2, by float64) geom.Vec2 {
	return velocity.Limit(max(velocity.Len()-by, 0))
}

func (a *agent) begin(position geom.Vec3, velocity geom.Vec2, settings *components.Agent, course *state.Course, intent *state.Intent) {
	a.position, a.velocity, a.settings, a.intent, a.bound = position, unshoved(velocity, course), settings, intent, false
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
func (a *agent) finish(plan *Plan, preferred geom.Vec2) {
	force := preferred.Sub(a.velocity).Scale(1 / state.Relaxation).Limit(a.settings.ForceLimit())
	if plan.Force != nil {
		outside := plan.Force(a.ctx).Flat()
		force, preferred = force.Add(outside), preferred.Add(outside.Scale(state.Relaxation))
	}
	limit := a.settings.SpeedLimit()
	velocity := a.velocity.Add(force.Scale(a.lasts)).Limit(limit)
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
