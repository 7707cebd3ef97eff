package fsm

import (
	"iter"
	"slices"
	"strings"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// Limits on one behaviour.
const (
	maxStates      = 1000
	maxTransitions = 5000
	maxDepth       = 16      // of states within states
	maxRoutes      = 200_000 // for each transition, the innermost states that it leaves times its targets
	MaxEvents      = 1000    // that it listens for
	maxTriggers    = 200
)

// Chart is a behaviour with its names of states resolved, and nothing compiled.
type Chart struct {
	File   File
	States []*State // in file order
	Events []string // that it listens for

	root        *State // holds the outermost states, and the reactions of the whole
	transitions []*transition
	listeners   []diag.Pos // where each event is first named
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
	ways        []way // out of a leaf, in file order
}

// way is a transition as it applies in one leaf.
type way struct {
	*transition
	source *State // the leaf, or the state round it that the transition is from
}

type reaction struct {
	event   int
	actions []*doc.Node
}

type transition struct {
	transitionFile
	number  int
	fromAny bool // it is from any
	from    []*State
	to      []destination
	events  []int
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

// leaves yields the leaves within the state, or itself if it is one.
func (s *State) leaves() iter.Seq[*State] {
	return func(yield func(*State) bool) { s.eachLeaf(yield) }
}

func (s *State) eachLeaf(yield func(*State) bool) bool {
	for _, child := range s.children {
		if !child.eachLeaf(yield) {
			return false
		}
	}
	return !s.Leaf() || yield(s)
}

// mayReturn reports whether previous is one of the transition's targets.
func (t *transition) mayReturn() bool {
	return slices.ContainsFunc(t.to, func(d destination) bool { return d.state == nil })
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
		names := c.eventNames(events)
		for _, n := range nodes {
			all = append(all, Action{n, names})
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
			words = append(words, oneLine(n.Text))
		}
		if words != nil {
			parts = append(parts, key+" "+strings.Join(words, " or "))
		}
	}
	return strings.Join(parts, ", ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
