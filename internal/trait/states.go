package trait

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Overrides is the settings that one state puts in place of its group's.
type Overrides []override

type override struct {
	setting setting
	value   formula.Expr
}

// With returns a parent state's overrides with a child's in their place.
func (o Overrides) With(def Agent, scope state.Scope) (merged Overrides) {
	// They read the usual settings, so "preferred_speed * 2" does not double every tick.
	scope.Usual = true
	nodes := def.nodes()
	for _, inherited := range o {
		if nodes[inherited.setting] == nil {
			merged = append(merged, inherited)
		}
	}
	for i, n := range nodes {
		if s := setting(i); n != nil {
			merged = append(merged, override{s, s.checked(scope.Compile(n, s.kind()), n, scope)})
		}
	}
	return merged
}

func (o Overrides) apply(ctx *formula.Context, a *components.Agent) {
	for i := range o {
		o[i].setting.put(a, o[i].value.Value(ctx).Number())
	}
}

// States keeps each agent's settings those of its state.
type States struct {
	world  *state.World
	sweep  *state.Sweep
	groups map[*state.Group][]Overrides
	apply  func()
}

// NewStates returns those of a world.
func NewStates(w *state.World) *States {
	s := &States{world: w, sweep: w.NewSweep(), groups: map[*state.Group][]Overrides{}}
	s.apply = s.sweep.Job(s.applySpan)
	return s
}

// Add gives a group overrides by state.
func (s *States) Add(g *state.Group, byState []Overrides) {
	for _, o := range byState {
		if len(o) > 0 {
			g.Require(s.world.Usual.ID())
			s.groups[g], s.sweep.Groups = byState, append(s.sweep.Groups, g)
			return
		}
	}
}

// Apply works out every agent's settings for this tick.
func (s *States) Apply() {
	s.sweep.Cut()
	s.apply()
}

func (s *States) applySpan(_ int, ctx *formula.Context, span *state.Span) {
	w, byState := s.world, s.groups[span.Group]
	agents, usual, behaviours := w.Agent.Column(span.Table), w.Usual.Column(span.Table), w.Behaviour.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		a, b := &agents[row], &behaviours[row]
		ctx.Row, *a = row, usual[row]
		byState[b.State].apply(ctx, a)
		if blended := b.Blended(w.Clock.Tick); blended < 1 {
			before := usual[row]
			byState[b.Previous].apply(ctx, &before)
			var mixed [avoidance]float64
			for number := range avoidance {
				mixed[number] = geom.Lerp(number.get(&before), number.get(a), blended)
			}
			for number, x := range mixed {
				setting(number).put(a, x)
			}
		}
	}
}
