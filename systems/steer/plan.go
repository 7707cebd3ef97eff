package steer

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Entry is one item of a steer list. A new force is a line here and a type with a compile method.
type Entry struct {
	doc.Choice
	Seek     *seek     `key:"seek" help:"Go straight to a target, slowing to a stop there."`
	Navigate *navigate `key:"navigate" help:"Go to a target by the cheapest walkable way."`
	Pursue   *pursue   `key:"pursue" help:"Go toward where a target will be."`
	Flee     *flee     `key:"flee" help:"Go away from a target."`
	Path     *path     `key:"path" help:"Follow a polyline, keeping its own offset from it."`
	Wander   *wander   `key:"wander" help:"Stroll in smooth random curves."`
	Separate *separate `key:"separate" help:"Move away from close neighbours."`
	Align    *align    `key:"align" help:"Go the way that neighbours go."`
	Cohere   *cohere   `key:"cohere" help:"Move toward the middle of the neighbours."`
	Avoid    *avoid    `key:"avoid" help:"Swerve from whoever it would hit first."`
	Obstacle *obstacle `key:"obstacle" help:"Swerve from a wall ahead."`
	Force    *push     `key:"force" help:"A given acceleration."`
	Velocity *drive    `key:"velocity" help:"Take up a given velocity, as for a player."`
}

// weighted is the key that every entry has.
type weighted struct {
	Weight *doc.Node `key:"weight" default:"1" is:"expression" help:"Its share in the mean of the entries that have something to do. At 0 or less it is off."`
}

func (w weighted) weight() *doc.Node { return w.Weight }

type definition interface {
	compile(*compiler) force
	weight() *doc.Node
}

// force returns the velocity that it wants, or false if it has nothing to do.
type force func(*agent) (geom.Vec2, bool)

// Plan is how an agent steers in one state. A copy may be added to without changing the original.
type Plan struct {
	Force func(*formula.Context) geom.Vec3 // added outside the mean, or nil
	Face  state.Target                     // or nil

	terms   []term
	hasGoal bool
}

type term struct {
	name   string
	force  force
	weight func(*formula.Context) float64 // nil if it is fixed
	fixed  float64

	beeline *beeline // or nil, if the force is not one
}

// compiler compiles the entries of one plan.
type compiler struct {
	state.Scope
	system *System
	plan   *Plan
	entry  *doc.Node

	beeline *beeline // set by a force that is one
}

// Extend returns a plan with further entries, for the scope's one group.
func (s *System) Extend(plan Plan, entries []*doc.Node, scope state.Scope) Plan {
	plan.terms = slices.Clip(plan.terms)
	for _, n := range entries {
		def, keys, ok := s.decode(n, scope)
		if !ok {
			continue
		}
		c := &compiler{Scope: scope, system: s, plan: &plan, entry: keys}
		t, weight := term{name: nameOf(n), force: def.compile(c)}, c.amount(def.weight())
		t.weight, t.beeline = weight.Number, c.beeline
		if weight.Constant {
			t.weight, t.fixed = nil, weight.Number(nil)
		}
		plan.terms = append(plan.terms, t)
	}
	return plan
}

// nameOf returns an entry's one key, or the bare word that it is.
func nameOf(entry *doc.Node) string {
	if keys := entry.Keys(); len(keys) > 0 {
		return keys[0]
	}
	return entry.Text
}

// Target compiles a target, and reports one of the wrong type.
func Target(n *doc.Node, scope state.Scope) state.Target {
	return targetOf(scope.Compile(n, formula.Any), n, scope)
}

func targetOf(e formula.Expr, n *doc.Node, scope state.Scope) state.Target {
	target, ok := scope.World.Target(e)
	if !ok {
		scope.Report.Errorf(n.Pos, "%s must be a point, a shape, an entity or a group, not %v", n.Label(), e.Type)
	}
	return target
}

// amount compiles a number, and refuses a constant that is negative or infinite.
func (c *compiler) amount(n *doc.Node) formula.Expr {
	e := c.Compile(n, formula.Number)
	if e.Constant && (e.Number(nil) < 0 || !geom.Finite(e.Number(nil))) {
		c.Report.Errorf(n.Pos, "%s must be finite and at least 0, not %s", n.Label(), n.Shown())
	}
	return e
}

// mean returns the weighted mean of the forces that have something to do, or zero, to brake.
func (p *Plan) mean(a *agent) geom.Vec2 {
	if len(p.terms) == 1 && p.terms[0].fixed > 0 && !a.tilted {
		wanted, _ := p.terms[0].force(a)
		return wanted
	}
	var sum geom.Vec2
	total := 0.0
	for i := range p.terms {
		t := &p.terms[i]
		weight := t.fixed
		if t.weight != nil {
			weight = min(t.weight(a.ctx), math.MaxFloat32) // so that 1 / distance may touch infinity
		}
		if weight <= 0 {
			continue
		}
		a.roamer.weight = weight
		if wanted, active := t.force(a); active {
			sum, total = sum.Add(wanted.Scale(weight)), total+weight
		}
	}
	a.roamer.total = total
	if total == 0 {
		return geom.Vec2{}
	}
	return sum.Scale(1 / total)
}

// idle is the answer of a force that has nothing to do.
func idle() (geom.Vec2, bool) { return geom.Vec2{}, false }

// accelerate returns the answer of a force that is an acceleration.
func (a *agent) accelerate(by geom.Vec2) (geom.Vec2, bool) {
	return a.velocity.Add(by.Scale(state.Relaxation)), true
}

// walk returns the answer of a force that wants a direction, at the preferred speed.
func (a *agent) walk(way geom.Vec2) (geom.Vec2, bool) {
	return way.Unit().Scale(a.settings.PreferredSpeed), true
}

// mind makes avoidance go round the obstacles within a distance.
func (a *agent) mind(distance float64) {
	if reach := float32(distance); reach > a.intent.Range || a.intent.Charted {
		a.intent.Range, a.intent.Charted = reach, false
	}
}

// chart is mind for a way that is known to be clear of obstacles, so that only people are left to go round.
func (a *agent) chart(distance float64) {
	if a.intent.Range <= 0 {
		a.intent.Range, a.intent.Charted = float32(distance), true
	}
}

// heading returns the unit direction in which it moves, or else faces.
func (a *agent) heading() geom.Vec2 {
	if slow := float64(a.settings.PreferredSpeed * state.Stalled); a.velocity.Dot(a.velocity) > slow*slow {
		return a.velocity.Unit()
	}
	if facing := a.flat(a.world.Orientation.At(a.ctx.Table, a.ctx.Row).Forward()).Unit(); facing != (geom.Vec2{}) {
		return facing
	}
	return a.anyWay()
}

// anyWay returns a direction of its own, for when no other can be told.
func (a *agent) anyWay() geom.Vec2 {
	return geom.Vec2{X: 1}.Turn(a.world.Key(a.ctx).Between(0, 2*math.Pi))
}
