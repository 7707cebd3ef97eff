package trait

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Knob is a value that can be configured during a run.
type Knob interface {
	// Type returns the type of its values.
	Type() formula.Type
	// Prepare compiles a value, and returns what turns the knob to it over so many ticks.
	Prepare(value *doc.Node, ticks int64) func(*formula.Context)
	// Advance takes a gradual change on to where it is at the end of this tick.
	Advance()
	// Allows returns what is wrong with a plain value of its type, or nil.
	Allows(formula.Value) error
	// Give turns the knob to a value that it allows, over so many ticks.
	Give(v formula.Value, ticks int64)
	// Enlist adds what takes such a change on.
	Enlist(Gliders)
}

// Ganged is knobs of one type that turn as one.
type Ganged [2]Knob

// Type is for Knob, as are the methods that follow.
func (g Ganged) Type() formula.Type { return g[0].Type() }

func (g Ganged) Prepare(value *doc.Node, ticks int64) func(*formula.Context) {
	first, second := g[0].Prepare(value, ticks), g[1].Prepare(value, ticks)
	return func(ctx *formula.Context) {
		first(ctx)
		second(ctx)
	}
}

func (g Ganged) Advance() {
	g[0].Advance()
	g[1].Advance()
}

// turn is a knob's last change.
type turn struct {
	Start, End int64 // ticks
	From, To   int32 // of its values
}

func (t *turn) begin(to int, now, ticks int64) { *t = turn{now, now + ticks, t.To, int32(to)} }

// share returns how much of the change has been made when a tick begins.
func (t *turn) share(tick int64) float64 {
	if tick >= t.End {
		return 1
	}
	return float64(tick-t.Start) / float64(t.End-t.Start)
}

// gradual guards a value that is changed to over some ticks: there is no half way to infinity, or from it.
func gradual(from, to formula.Expr, n *doc.Node, ticks int64) formula.Expr {
	if ticks == 0 {
		return to
	}
	return formula.Stored(to.Type, func(ctx *formula.Context) formula.Value {
		v := to.Value(ctx)
		if !v.Vector().Finite() || !from.Value(ctx).Vector().Finite() {
			ctx.Fault(ctx, n.Pos, n.Key+" cannot change gradually to or from infinity")
		}
		return v
	})
}

// fromBoundless returns a setting that is a share of the way from infinity to a goal. What changes
// steadily is its reciprocal, such as a stiffness's compliance. With a goal of 0, the excess is that for 1.
func fromBoundless(goal, share float64) float64 {
	return goal + cmp.Or(goal, 1)*(1-share)/share
}

func mix(a, b formula.Value, share float64) formula.Value {
	if share >= 1 {
		return b
	}
	return formula.Point(a.Vector().Lerp(b.Vector(), share))
}

// turning is what a trait that can be configured keeps.
type turning struct {
	*turn
	goal ecs.Component[goal] // each member's own, if a change may be gradual
}

// goal is where one entity's gradual change ends.
type goal struct {
	Value     geom.Vec3
	Boundless bool // it began at infinity
}

// Type is for Knob, as are the methods that follow.
func (t *Trait) Type() formula.Type { return t.Read.Type }

func (t *Trait) Prepare(value *doc.Node, ticks int64) func(*formula.Context) {
	w, g := t.set.scope.World, t.set.group
	label := fmt.Sprintf("%s of %s, setting %v", t.Name, g.Name, t.check != nil)
	if t.turned == nil {
		t.turned = &turning{turn: ecs.NewResource[turn](w.World, "turn of "+label)}
	}
	if ticks > 0 {
		t.turned.goal = ecs.Register[goal](w.World, "goal for "+label)
		g.Require(t.turned.goal.ID())
	}
	to := len(t.values)
	if e := t.compile(value, t.set.scope); t.check != nil {
		t.values = append(t.values, e) // a setting's goal is finite
	} else {
		t.values = append(t.values, gradual(t.Read, e, value, ticks))
	}
	return func(*formula.Context) {
		halt(w, t.key())
		t.turned.begin(to, w.Clock.Tick, ticks)
		t.forMembers(func(ctx *formula.Context) {
			if v := t.values[to].Value(ctx); ticks > 0 {
				t.aim(ctx, v)
			} else {
				t.Write(ctx, v)
			}
		})
	}
}

// aim gives the context's entity the value that it is to change to.
func (t *Trait) aim(ctx *formula.Context, v formula.Value) {
	*t.turned.goal.At(ctx.Table, ctx.Row) = goal{v.Vector(), !t.Read.Value(ctx).Vector().Finite()}
}

// approach takes the context's entity a share of what is left of the way to its goal.
func (t *Trait) approach(ctx *formula.Context, share float64) {
	if goal := t.turned.goal.At(ctx.Table, ctx.Row); goal.Boundless {
		t.Write(ctx, formula.Scalar(fromBoundless(goal.Value.X, t.turned.share(t.set.scope.World.Clock.Tick+1))))
	} else {
		t.Write(ctx, mix(t.Read.Value(ctx), formula.Point(goal.Value), share))
	}
}

func (t *Trait) Advance() {
	if left := t.turned.End - t.set.scope.World.Clock.Tick; left > 0 {
		t.forMembers(func(ctx *formula.Context) { t.approach(ctx, 1/float64(left)) })
	}
}

func (t *Trait) forMembers(do func(*formula.Context)) {
	ctx := t.set.scope.World.Context(0)
	ctx.Moment = 0
	for _, ctx.Table = range t.set.group.Members.Tables() {
		for ctx.Row = range ctx.Table.Len() {
			do(ctx)
		}
	}
}

// catchUp gives a new member what the others have been configured to.
func (t *Trait) catchUp(ctx *formula.Context) {
	turn, now := t.turned, t.set.scope.World.Clock.Tick
	if turn.To == 0 {
		return
	}
	if turn.From != 0 && now < turn.End {
		t.Write(ctx, t.values[turn.From].Value(ctx))
	}
	if v := t.values[turn.To].Value(ctx); now < turn.End {
		t.aim(ctx, v)
		t.approach(ctx, turn.share(now+1))
	} else {
		t.Write(ctx, v)
	}
}

// Single is a knob with one value for the whole world.
type Single struct {
	Scope state.Scope
	Path  string
	*state.Variable
	Limits Limits

	ramp *ramp
}

type ramp struct {
	turn
	Low, High formula.Value
}

// Type is for Knob, as are the methods that follow.
func (s *Single) Type() formula.Type { return s.Read.Type }

func (s *Single) Prepare(value *doc.Node, ticks int64) func(*formula.Context) {
	w, e := s.Scope.World, gradual(s.Read, s.Scope.Compile(value, s.Read.Type), value, ticks)
	if s.ramp == nil {
		s.ramp = ecs.NewResource[ramp](w.World, "turn of "+s.Path)
	}
	key := random.Named(s.Path)
	return func(ctx *formula.Context) {
		halt(w, key)
		s.ramp.begin(0, w.Clock.Tick, ticks)
		s.ramp.Low, s.ramp.High = s.Read.Value(ctx), e.Value(ctx)
		if ticks == 0 {
			s.Write(ctx, s.ramp.High)
		}
	}
}

func (s *Single) Advance() {
	if w := s.Scope.World; w.Clock.Tick < s.ramp.End {
		s.Write(w.Context(0), mix(s.ramp.Low, s.ramp.High, s.ramp.share(w.Clock.Tick+1)))
	}
}
