package fsm_test

import (
	"math"
	"slices"
)

// This file is a naive interpreter of behaviours, written from the manual. Its
// agents stand in a row, 1 m apart.

type modelState struct {
	name        string
	parent      *modelState
	children    []*modelState
	initial     *modelState
	final       bool
	enter, exit []modelAction
	react       [eventCount][]modelAction
}

type modelTransition struct {
	from         []*modelState // none for any
	to           *modelState   // nil for previous
	decoy        *modelState   // a further target, of weight 0
	after, delay int           // ticks
	events       []int
	when         modelCondition
	do           []modelAction
}

// An action and a condition each have their YAML, and their meaning in Go.
type (
	modelAction struct {
		text string
		do   func(m *model, a *agent, e *letter)
	}
	modelCondition struct {
		text  string
		holds func(m *model, a *agent, e *letter) bool
	}
)

type letter struct {
	event, value int
	sender, to   *agent
	within       float64 // 0 for any distance
}

type agent struct {
	index, log      int
	state, previous *modelState
	entered         map[*modelState]int
	waiting         *move
}

type move struct {
	transition int
	source     *modelState
	event      *letter
	due        int
}

type model struct {
	root        *modelState
	states      []*modelState
	transitions []modelTransition
	timeline    map[int][]letter

	tick, shared int
	agents       []*agent
	outbox       []letter
	fired        map[int]bool // by transition
}

// lineage lists a state and those round it, from the outermost in, without the root.
func lineage(s *modelState) []*modelState {
	if s.parent == nil {
		return nil
	}
	return append(lineage(s.parent), s)
}

func innermost(s *modelState) *modelState {
	if s.initial == nil {
		return s
	}
	return innermost(s.initial)
}

func (m *model) start(agents int) {
	m.fired = map[int]bool{}
	leaf := innermost(m.root)
	for i := range agents {
		m.agents = append(m.agents, &agent{index: i, state: leaf, previous: leaf, entered: map[*modelState]int{}})
	}
	for _, a := range m.agents {
		m.enter(a, lineage(leaf), nil)
	}
}

func (m *model) enter(a *agent, states []*modelState, e *letter) {
	for _, s := range states {
		a.entered[s] = m.tick
		m.run(s.enter, a, e)
	}
}

func (m *model) run(actions []modelAction, a *agent, e *letter) {
	for _, action := range actions {
		action.do(m, a, e)
	}
}

// neighbour returns the nearest other agent, or nil. The lower id wins a tie.
func (m *model) neighbour(a *agent) *agent {
	switch {
	case a.index > 0:
		return m.agents[a.index-1]
	case len(m.agents) > 1:
		return m.agents[1]
	}
	return nil
}

func (l *letter) reaches(a *agent) bool {
	if l.within > 0 {
		return l.sender != a && math.Abs(float64(l.sender.index-a.index)) <= l.within
	}
	return l.to == nil || l.to == a
}

func (m *model) step() {
	mail := append(m.outbox, m.timeline[m.tick]...)
	m.outbox = nil
	heard, moves := make([][]*letter, len(m.agents)), make([]*move, len(m.agents))
	for i, a := range m.agents {
		for j := range mail {
			if mail[j].reaches(a) {
				heard[i] = append(heard[i], &mail[j])
			}
		}
		moves[i] = m.choose(a, heard[i])
	}
	for i, a := range m.agents {
		for _, e := range heard[i] {
			for _, s := range append([]*modelState{m.root}, lineage(a.state)...) {
				m.run(s.react[e.event], a, e)
			}
		}
		if moves[i] != nil {
			a.waiting = moves[i]
			m.fired[a.waiting.transition] = true
		}
		if a.waiting != nil && a.waiting.due == m.tick {
			m.take(a, a.waiting)
			a.waiting = nil
		}
	}
	m.tick++
}

func (m *model) choose(a *agent, heard []*letter) *move {
	for number, t := range m.transitions {
		if a.waiting != nil && number >= a.waiting.transition {
			break
		}
		triggers := []*letter{nil}
		if t.events != nil {
			triggers = nil
		}
		for _, event := range t.events {
			for _, e := range heard {
				if e.event == event {
					triggers = append(triggers, e)
				}
			}
		}
		for _, source := range t.sources(a) {
			for _, e := range triggers {
				if m.tick-a.entered[source] >= t.after && (t.when.holds == nil || t.when.holds(m, a, e)) {
					return &move{number, source, e, m.tick + t.delay}
				}
			}
		}
	}
	return nil
}

// sources lists the states by which a transition applies to an agent, the innermost first.
func (t *modelTransition) sources(a *agent) (sources []*modelState) {
	in := lineage(a.state)
	if t.from != nil {
		slices.Reverse(in)
		return slices.DeleteFunc(in, func(s *modelState) bool { return !slices.Contains(t.from, s) })
	}
	for _, s := range in {
		if s.final || s == t.target(a) || s == t.decoy {
			return nil
		}
	}
	return []*modelState{a.state}
}

func (t *modelTransition) target(a *agent) *modelState {
	if t.to == nil {
		return a.previous
	}
	return t.to
}

func (m *model) take(a *agent, move *move) {
	t := m.transitions[move.transition]
	target := t.target(a)
	old, next := lineage(a.state), lineage(innermost(target))
	kept := 0
	for old[kept] == next[kept] && old[kept] != move.source && old[kept] != target {
		kept++
	}
	for _, s := range slices.Backward(old[kept:]) {
		m.run(s.exit, a, move.event)
	}
	m.run(t.do, a, move.event)
	if leaf := innermost(target); leaf != a.state {
		a.previous, a.state = a.state, leaf
	}
	m.enter(a, next[kept:], move.event)
}
