package fsm

import (
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/doc"
)

// Limits on one behaviour.
const (
	MaxStates      = 1000
	MaxTransitions = 5000
	MaxDepth       = 16 // of states within states
)

// Chart is a behaviour with its names of states resolved, and nothing compiled.
type Chart struct {
	File   File
	States []*State // in file order
	Events []string // that it listens for

	root        *State // holds the outermost states, and the reactions of the whole
	transitions []*transition
	listeners   []*doc.Node // where each event is first named
}

// State is one state of a chart.
type State struct {
	Name     string
	Number   int
	Parent   *State    // nil for an outermost one
	Settings *doc.Node // its keys that mean nothing to a chart

	node        *doc.Node
	depth       int // 0 for an outermost one
	children    []*State
	initial     *State // a descendant, or nil for a leaf
	final       bool   // it or one round it is
	enter, exit []*doc.Node
	reactions   []reaction
}

type reaction struct {
	event   int
	actions []*doc.Node
}

type transition struct {
	transitionFile
	number int
	from   []*State // nil for any
	to     []destination
	events []int
}

type destination struct {
	state  *State    // nil for previous
	weight *doc.Node // nil if it is the only one
}

// Leaf reports whether the state holds no others.
func (s *State) Leaf() bool { return s.initial == nil }

// holds reports whether another state is this one, or is within it.
func (s *State) holds(other *State) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other == s
}

// innermost returns the leaf that entering the state leads to.
func (s *State) innermost() *State {
	for s.initial != nil {
		s = s.initial
	}
	return s
}

// sources returns the states by which a transition applies in a leaf.
func (t *transition) sources(leaf *State) (sources []*State) {
	if t.from == nil {
		there := func(d destination) bool { return d.state != nil && d.state.holds(leaf) }
		if leaf.final || slices.ContainsFunc(t.to, there) {
			return nil
		}
		return []*State{leaf}
	}
	for s := leaf; s != nil; s = s.Parent {
		if slices.Contains(t.from, s) {
			sources = append(sources, s)
		}
	}
	return sources
}

// Names lists the states by number.
func (c *Chart) Names() (names []string) {
	for _, s := range c.States {
		names = append(names, s.Name)
	}
	return names
}

// Action is an action as it is written.
type Action struct {
	Node   *doc.Node
	Events []string // one of which it is a response to, if that is known
}

// Actions lists every action in the chart.
func (c *Chart) Actions() (all []Action) {
	add := func(nodes []*doc.Node, events ...int) {
		for _, n := range nodes {
			all = append(all, Action{n, c.eventNames(events)})
		}
	}
	for _, s := range append([]*State{c.root}, c.States...) {
		add(s.enter)
		add(s.exit)
		for _, r := range s.reactions {
			add(r.actions, r.event)
		}
	}
	for _, t := range c.transitions {
		add(t.Do, t.events...)
	}
	return all
}

func (c *Chart) eventNames(events []int) (names []string) {
	for _, event := range events {
		names = append(names, c.Events[event])
	}
	return names
}

// cause says what a transition waits for, as it is written.
func (t *transition) cause() string {
	var parts []string
	for _, key := range []string{"after", "event", "when", "delay"} {
		var words []string
		for _, n := range t.Node.Get(key).Each() {
			words = append(words, strings.Join(strings.Fields(n.Text), " "))
		}
		if words != nil {
			parts = append(parts, key+" "+strings.Join(words, " or "))
		}
	}
	return strings.Join(parts, ", ")
}
