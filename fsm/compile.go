package fsm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Host gives a chart's actions and events their meaning.
type Host interface {
	// Action compiles an action.
	Action(n *doc.Node, scope state.Scope) func(*formula.Context)
	// Hearing returns a scope in which event.NAME reads one of these events, or any if none is given.
	Hearing(scope state.Scope, events []string) state.Scope
}

// Machine is a chart compiled for one group.
type Machine struct {
	*Chart
	world   *state.World
	group   *state.Group
	nodes   []node // by state
	rules   []*rule
	weighs  []bool                 // by event: an entity may have work for each one that it hears
	entered []ecs.Component[int64] // by depth: the tick in which the state round the innermost was
	delayed ecs.Component[delayed]
}

type actions []func(*formula.Context)

// node is a compiled state. All but its actions are for leaves.
type node struct {
	enter, exit actions
	options     []option   // in file order
	responses   []response // from the outermost state in
	hears       []bool     // by event
}

type response struct {
	event   int
	actions actions
}

// option is a rule as it applies in one leaf. What every tick reads of it is here, side by side.
type option struct {
	soonest int64 // the fewest ticks that its after may be
	when    func(*formula.Context) bool
	listens bool // it waits for an event
	drawn   bool // its after is worked out for each entity
	outer   bool // the source is not the leaf, so has a time of its own
	number  int32

	rule   *rule
	source *State
}

// rule is a compiled transition.
type rule struct {
	number     int
	after      duration
	when       func(*formula.Context) bool
	sieve      formula.Sieve // the same, for many at once
	events     []int
	readsEvent bool // so its condition must be tried for each event
	needsPast  bool // it is from any to previous, which at first is the state itself

	to           []destination
	weights      []func(*formula.Context) float64
	lot          random.Key
	delay, blend duration
	do           actions
	cause        string
}

// duration is a number of ticks, which may be worked out for each entity.
type duration struct {
	ticks   int64                          // or, if it is worked out, the fewest that it may be
	seconds func(*formula.Context) float64 // nil if it is constant
}

// delayed is a transition that has been triggered, and is waiting out its delay.
type delayed struct {
	Due    int64
	Event  uint64 // the serial number of its trigger
	Rule   uint32 // 1 + its number; 0 if there is none
	Source uint16
	Target int16
}

// Compile returns the chart's machine for the scope's one group, and gives the group its components.
func (c *Chart) Compile(scope state.Scope, host Host) *Machine {
	w, g := scope.World, scope.Groups[0]
	m := &Machine{
		Chart: c, world: w, group: g, nodes: make([]node, len(c.States)), weighs: make([]bool, len(c.Events)),
		delayed: ecs.Register[delayed](w.World, "delayed transition"),
	}
	b := builder{m, scope, host}
	for _, trigger := range c.File.Triggers {
		host.Hearing(scope, nil).Compile(trigger.Node, formula.Any) // so that an unused one is checked too
	}
	for _, t := range c.transitions {
		m.rules = append(m.rules, b.rule(t))
	}
	everywhere := b.responses(c.root, nil)
	for _, s := range c.States {
		n, inherited := &m.nodes[s.Number], everywhere
		if s.Parent != nil {
			inherited = m.nodes[s.Parent.Number].responses
		}
		n.enter, n.exit = b.actions(s.enter, nil), b.actions(s.exit, nil)
		n.responses = b.responses(s, inherited)
		if s.Leaf() {
			b.options(n, s)
		} else if s.depth == len(m.entered) {
			m.entered = append(m.entered, ecs.Register[int64](w.World, fmt.Sprint("entered at depth ", s.depth)))
			g.Require(m.entered[s.depth].ID())
		}
	}
	return m
}

type builder struct {
	*Machine
	scope state.Scope
	host  Host
}

func (b builder) actions(nodes []*doc.Node, events []int) (compiled actions) {
	scope := b.host.Hearing(b.scope, b.eventNames(events))
	for _, n := range nodes {
		compiled = append(compiled, b.host.Action(n, scope))
	}
	return compiled
}

func (b builder) responses(s *State, inherited []response) []response {
	responses := slices.Clip(inherited)
	for _, r := range s.reactions {
		responses = append(responses, response{r.event, b.actions(r.actions, []int{r.event})})
		b.weighs[r.event] = true
	}
	return responses
}

func (b builder) options(n *node, leaf *State) {
	n.hears = make([]bool, len(b.Events))
	for _, r := range n.responses {
		n.hears[r.event] = true
	}
	for _, way := range leaf.ways {
		r := b.rules[way.number]
		n.options = append(n.options, option{
			soonest: r.after.ticks, when: r.when, listens: r.events != nil, drawn: r.after.seconds != nil,
			outer: way.source != leaf, number: int32(r.number), rule: r, source: way.source,
		})
		for _, event := range r.events {
			n.hears[event] = true
		}
	}
}

func (b builder) rule(t *transition) *rule {
	r := &rule{
		number: t.number, events: t.events, needsPast: t.fromAny && t.mayReturn(),
		to: t.to, lot: random.Named(t.Node.Path()), cause: t.cause(),
	}
	scope := b.scope
	if t.events != nil {
		scope = b.host.Hearing(scope, b.eventNames(t.events))
	}
	r.after = b.duration(t.After, b.scope)
	r.delay, r.blend = b.duration(t.Delay, scope), b.duration(t.Blend, scope)
	if t.Delay != nil {
		b.group.Require(b.delayed.ID())
	}
	for _, d := range t.to {
		if d.weight != nil {
			r.weights = append(r.weights, b.amount(d.weight, "a weight", scope).Number)
		}
	}
	if t.When != nil {
		scope.Uses = func(name string) { r.readsEvent = r.readsEvent || strings.HasPrefix(name, "event.") }
		when := scope.Compile(t.When, formula.Bool)
		r.when, r.sieve = when.Bool, when.Sieve()
	}
	for _, event := range t.events {
		b.weighs[event] = b.weighs[event] || r.readsEvent
	}
	r.do = b.actions(t.Do, t.events)
	return r
}

func (b builder) amount(n *doc.Node, what string, scope state.Scope) formula.Expr {
	e := scope.Compile(n, formula.Number)
	if least, most, known := e.Bounds(); known && (least < 0 || !geom.Finite(most)) {
		scope.Report.Errorf(n.Pos, "%s must be finite and at least 0, not %s", what, n.Shown())
	}
	return e
}

func (b builder) duration(n *doc.Node, scope state.Scope) duration {
	if n == nil {
		return duration{}
	}
	e := b.amount(n, n.Key, scope)
	least, _, _ := e.Bounds()
	if e.Constant {
		return duration{ticks: b.world.Ticks(least)}
	}
	return duration{b.world.Ticks(least), e.Number}
}

// Cause says what a transition waits for, as in "event alarm, when fear > 2".
func (m *Machine) Cause(transition int) string { return m.rules[transition].cause }

// Hears reports whether an event can matter in a state.
func (m *Machine) Hears(state uint16, event int) bool { return m.nodes[state].hears[event] }

// Weighs reports whether an entity may have work to do for each event of a
// name that it hears. If not, a thousand cost it no more than one.
func (m *Machine) Weighs(event int) bool { return m.weighs[event] }
