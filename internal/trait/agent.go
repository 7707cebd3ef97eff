package trait

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Agent is the settings that a group of agents, or one of its states, may have.
type Agent struct {
	Radius         *doc.Node `key:"radius" is:"expression" help:"In metres. By default 0.2."`
	PreferredSpeed *doc.Node `key:"preferred_speed" is:"expression" help:"In m/s. By default 1.34."`
	MaxSpeed       *doc.Node `key:"max_speed" is:"expression" help:"In m/s. By default 1.5 times the preferred speed, and at least 2.5."`
	MaxForce       *doc.Node `key:"max_force" is:"expression" help:"The limit on steering, in m/s². By default 4 times the preferred speed, and at least 10."`
	MaxTurnRate    *doc.Node `key:"max_turn_rate" is:"expression" help:"Of its facing, in degrees a second. By default 360."`
	Push           *doc.Node `key:"push" is:"expression" help:"In a contact, each yields by the other's share of their sum. By default 1."`
	Avoidance      *doc.Node `key:"avoidance" is:"expression" help:"Whether it turns and slows for agents and obstacles. By default true."`
	Collide        *doc.Node `key:"collide" is:"expression" help:"Whether it has contacts with other agents. By default true."`
}

// setting is one field of components.Agent.
type setting int

const (
	radius setting = iota
	preferredSpeed
	maxSpeed
	maxForce
	maxTurnRate
	push
	avoidance
	collide
	settingCount
)

var settings = [settingCount]struct {
	name        string
	least, most float64
}{
	radius:         {"radius", state.MinRadius, state.MaxRadius},
	preferredSpeed: {"preferred_speed", 0, 1e4},
	maxSpeed:       {"max_speed", 0, 1e9},
	maxForce:       {"max_force", 0, 1e9},
	maxTurnRate:    {"max_turn_rate", 0, 1e9},
	push:           {"push", 0, 1e9},
	avoidance:      {"avoidance", 0, 1},
	collide:        {"collide", 0, 1},
}

var defaultAgent = components.Agent{
	Radius: 0.2, PreferredSpeed: 1.34, MaxSpeed: components.Automatic, MaxForce: components.Automatic,
	MaxTurnRate: 360, Push: 1, Avoidance: true, Collide: true,
}

func (a *Agent) nodes() [settingCount]*doc.Node {
	return [...]*doc.Node{a.Radius, a.PreferredSpeed, a.MaxSpeed, a.MaxForce, a.MaxTurnRate, a.Push, a.Avoidance, a.Collide}
}

// Any reports whether any setting is given.
func (a *Agent) Any() bool { return *a != Agent{} }

func (s setting) kind() formula.Type {
	if s >= avoidance {
		return formula.Bool
	}
	return formula.Number
}

func (s setting) get(a *components.Agent) float64 {
	switch s {
	case radius:
		return a.Radius
	case preferredSpeed:
		return a.PreferredSpeed
	case maxSpeed:
		return a.SpeedLimit()
	case maxForce:
		return a.ForceLimit()
	case maxTurnRate:
		return a.MaxTurnRate
	case push:
		return a.Push
	case avoidance:
		return formula.Truth(a.Avoidance)
	}
	return formula.Truth(a.Collide)
}

func (s setting) put(a *components.Agent, x float64) {
	switch s {
	case radius:
		a.Radius = x
	case preferredSpeed:
		a.PreferredSpeed = x
	case maxSpeed:
		a.MaxSpeed = x
	case maxForce:
		a.MaxForce = x
	case maxTurnRate:
		a.MaxTurnRate = x
	case push:
		a.Push = x
	case avoidance:
		a.Avoidance = x != 0
	case collide:
		a.Collide = x != 0
	}
}

// checked keeps a setting in its range. Where that begins at 0, a value that is
// worked out below it is taken as 0: the tail of normal(1.34, 0.26) is no mistake.
func (s setting) checked(e formula.Expr, n *doc.Node, scope state.Scope) formula.Expr {
	if s.kind() == formula.Bool {
		return e
	}
	limits, read := settings[s], e.Number
	complaint := func(x float64) string {
		return fmt.Sprintf("%s must be from %g to %g, not %g", limits.name, limits.least, limits.most, x)
	}
	if e.Constant {
		if x := read(nil); x < limits.least || x > limits.most {
			scope.Report.Errorf(n.Pos, "%s", complaint(x))
		}
		return e
	}
	return formula.OfNumber(func(ctx *formula.Context) float64 {
		x := read(ctx)
		if x > limits.most || x < limits.least && (limits.least > 0 || math.IsInf(x, -1)) {
			ctx.Fault(ctx, n.Pos, complaint(x))
		}
		return geom.Clamp(x, limits.least, limits.most)
	})
}

func (s setting) reader(w *state.World, usual bool) formula.Expr {
	from := []ecs.Component[components.Agent]{w.Usual, w.Agent}
	if !usual {
		from = from[1:]
	}
	e := formula.OfNumber(func(ctx *formula.Context) float64 {
		for _, c := range from {
			if a := c.At(ctx.Table, ctx.Row); a != nil {
				return s.get(a)
			}
		}
		return 0
	})
	number := e.Number
	e.Type, e.Bool = s.kind(), func(ctx *formula.Context) bool { return number(ctx) != 0 }
	return e
}

// AddWords lets expressions read the agents' settings.
func AddWords(w *state.World) {
	for s := range settingCount {
		w.Words.Name(settings[s].name, state.Word{Of: w.Agent.ID(), Read: func(scope state.Scope) formula.Expr { return s.reader(w, scope.Usual) }})
	}
}

// AddAgent gives the group the settings of agents, after its variables, and returns them.
func (s *Set) AddAgent(def Agent) (added []*Trait) {
	w := s.scope.World
	for i, first := range def.nodes() {
		which := setting(i)
		write := func(ctx *formula.Context, v formula.Value) {
			which.put(w.Agent.At(ctx.Table, ctx.Row), v.Number())
			if usual := w.Usual.At(ctx.Table, ctx.Row); usual != nil {
				which.put(usual, v.Number())
			}
		}
		added = append(added, &Trait{
			Variable: &state.Variable{Name: settings[which].name, Read: which.reader(w, true), Write: write},
			set:      s, first: first,
			check: func(e formula.Expr, n *doc.Node) formula.Expr { return which.checked(e, n, s.scope) },
		})
	}
	s.traits = append(s.traits, added...)
	return added
}

// Clear gives the context's entity zero variables and default settings, ready for Begin.
func (s *Set) Clear(ctx *formula.Context) {
	w := s.scope.World
	for _, v := range s.group.Variables {
		v.Write(ctx, formula.Value{})
	}
	for _, c := range [...]ecs.Component[components.Agent]{w.Agent, w.Usual} {
		if a := c.At(ctx.Table, ctx.Row); a != nil {
			*a = defaultAgent
		}
	}
}
