package fsm

import (
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// The reserved words.
const (
	anyState      = "any"
	previousState = "previous"
)

// Parse reads a behaviour. What is wrong is reported and left out, so that the
// rest can still be checked. It returns nil if there are no states, or if a limit is passed.
func Parse(report *diag.Report, n *doc.Node) *Chart {
	if doc.TooNew(report, n) {
		return nil
	}
	file, ok := doc.Decode[File](report, n)
	if len(file.States) == 0 {
		if ok {
			report.Errorf(n.Pos, `a behaviour needs "states", with at least one`)
		}
		return nil
	}
	p := parser{report: report, Chart: &Chart{File: file}, byName: map[string]*State{}, written: map[string]bool{}}
	p.limit(file.At("triggers").Pos, len(file.Triggers), maxTriggers, "triggers")
	p.limit(file.At("transitions").Pos, len(file.Transitions), maxTransitions, "transitions")
	p.root = &State{Number: -1, node: n, depth: -1, reactions: p.reactions(file.React)}
	p.fill(p.root, file.States, file.Initial)
	for _, t := range file.Transitions {
		if !p.refused {
			p.transition(t)
		}
	}
	for _, need := range file.Needs {
		p.word(need)
	}
	if p.refused || len(p.States) == 0 {
		return nil
	}
	for _, trigger := range file.Triggers {
		if n.Get("vars").Get(trigger.Name) != nil {
			report.Errorf(trigger.Node.KeyPos, "%q is both a trigger and a variable", trigger.Name)
		}
	}
	return p.Chart
}

type parser struct {
	*Chart
	report  *diag.Report
	byName  map[string]*State
	written map[string]bool // the names of states, with those that were left out as wrong
	routes  int
	refused bool // a limit was passed
}

// limit reports whether the chart is still within its limits, with so many of something.
func (p *parser) limit(at diag.Pos, count, most int, what string) bool {
	if count > most && !p.refused {
		p.report.Errorf(at, "there are more than the limit of %d %s", most, what)
		p.refused = true
	}
	return !p.refused
}

// fill gives a state those within it.
func (p *parser) fill(parent *State, states doc.Named[stateFile], initial *doc.Node) {
	for _, name := range parent.node.Get("states").Keys() {
		p.written[name] = true
	}
	for _, entry := range states {
		switch at, twin := entry.Node.KeyPos, p.byName[entry.Name]; {
		case !p.limit(at, len(p.States)+1, maxStates, "states"):
			return
		case !p.limit(at, parent.depth+2, maxDepth, "levels of nested states"):
			return
		case entry.Name == anyState || entry.Name == previousState:
			p.report.Errorf(at, "%q is a reserved word, and cannot name a state", entry.Name)
		case twin != nil:
			p.report.Errorf(at, "there is already a state %q, on line %d", entry.Name, twin.node.KeyPos.Line)
		default:
			p.add(parent, entry)
		}
	}
	if len(parent.children) > 0 {
		parent.initial = parent.children[0]
	}
	if initial != nil && !p.refused {
		p.startIn(parent, initial)
	}
}

func (p *parser) add(parent *State, entry doc.Entry[stateFile]) {
	def := entry.Value
	s := &State{
		Name: entry.Name, Number: len(p.States), Settings: def.Settings,
		node: entry.Node, depth: parent.depth + 1, final: def.Final || parent.final,
		enter: def.Enter, exit: def.Exit, reactions: p.reactions(def.React),
	}
	if parent != p.root {
		s.Parent = parent
	}
	p.States = append(p.States, s)
	p.byName[s.Name] = s
	parent.children = append(parent.children, s)
	p.fill(s, def.States, def.Initial)
}

// startIn reads a state's "initial", just after all that it holds have been added.
func (p *parser) startIn(parent *State, initial *doc.Node) {
	name, within := p.word(initial), p.Names()[parent.Number+1:]
	switch {
	case slices.Contains(within, name):
		parent.initial = p.byName[name]
	case name != "" && parent.node.Get("states").Get(name) == nil:
		p.report.Errorf(initial.Pos, "there is no state %q here to start in%s", name, p.report.Suggest(name, within))
	}
}

// word returns a name, or reports that there is none and returns "".
func (p *parser) word(n *doc.Node) string {
	word, _ := doc.Decode[string](p.report, n)
	if word == "" && n.Kind == doc.Scalar {
		p.report.Errorf(n.Pos, "%s is empty", n.Label())
	}
	return word
}

// event returns the number of an event, which is added if it is new.
func (p *parser) event(name string, at diag.Pos) int {
	if i := slices.Index(p.Events, name); i >= 0 {
		return i
	}
	if p.limit(at, len(p.Events)+1, MaxEvents, "events to listen for") {
		p.Events, p.listeners = append(p.Events, name), append(p.listeners, at)
	}
	return len(p.Events) - 1
}

func (p *parser) reactions(n *doc.Node) (reactions []reaction) {
	if n == nil || n.Kind == doc.Null {
		return nil
	}
	if n.Kind != doc.Map {
		p.report.Errorf(n.Pos, "react must be events with their actions, not %s", n.Shown())
		return nil
	}
	for _, item := range n.Items {
		reactions = append(reactions, reaction{p.event(item.Key, item.KeyPos), item.Each()})
	}
	return reactions
}
