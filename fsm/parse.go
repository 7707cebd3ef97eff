package fsm

import (
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// Parse reads a behaviour. What is wrong is reported and left out, so that the
// rest can still be checked. It returns nil if there are no states.
func Parse(report *diag.Report, n *doc.Node) *Chart {
	if doc.TooNew(report, n) {
		return nil
	}
	file, ok := doc.Decode[File](report, n)
	p := parser{report: report, Chart: &Chart{File: file}, byName: map[string]*State{}}
	p.root = &State{Number: -1, node: n, depth: -1, reactions: p.reactions(file.React)}
	p.fill(p.root, file.States, file.Initial)
	switch {
	case len(p.States) == 0 && ok:
		report.Errorf(n.Pos, "a behaviour needs \"states\", with at least one")
	case len(file.Transitions) > MaxTransitions:
		report.Errorf(file.At("transitions").Pos, "there are more than the limit of %d transitions", MaxTransitions)
		return nil
	}
	for _, t := range file.Transitions {
		p.transition(t)
	}
	for _, need := range file.Needs {
		p.word(need)
	}
	for _, trigger := range file.Triggers {
		if file.Node.Get("vars").Get(trigger.Name) != nil {
			report.Errorf(trigger.Node.KeyPos, "%q is both a trigger and a variable", trigger.Name)
		}
	}
	if len(p.States) == 0 {
		return nil
	}
	return p.Chart
}

type parser struct {
	*Chart
	report *diag.Report
	byName map[string]*State
}

func (p *parser) fill(parent *State, states doc.Named[stateFile], initial *doc.Node) {
	for _, entry := range states {
		switch at := entry.Node.KeyPos; {
		case entry.Name == "any" || entry.Name == "previous":
			p.report.Errorf(at, "%q is a reserved word, and cannot name a state", entry.Name)
		case p.byName[entry.Name] != nil:
			p.report.Errorf(at, "there is already a state %q, on line %d", entry.Name, p.byName[entry.Name].node.KeyPos.Line)
		case len(p.States) == MaxStates:
			p.report.Errorf(p.root.node.Pos, "there are more than the limit of %d states", MaxStates)
		case parent.depth+1 == MaxDepth:
			p.report.Errorf(at, "states are nested deeper than the limit of %d", MaxDepth)
		default:
			p.add(parent, entry)
		}
	}
	if len(parent.children) > 0 {
		parent.initial = parent.children[0]
	}
	if initial != nil {
		within := slices.Clone(p.Names()[parent.Number+1:])
		if name := p.word(initial); slices.Contains(within, name) {
			parent.initial = p.byName[name]
		} else if name != "" {
			p.report.Errorf(initial.Pos, "there is no state %q here to start in%s", name, p.report.Suggest(name, within))
		}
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
	p.States, p.byName[s.Name], parent.children = append(p.States, s), s, append(parent.children, s)
	p.fill(s, def.States, def.Initial)
}

func (p *parser) word(n *doc.Node) string {
	word, _ := doc.Decode[string](p.report, n)
	if word == "" && n.Kind == doc.Scalar {
		p.report.Errorf(n.Pos, "%s is empty", n.Label())
	}
	return word
}

func (p *parser) event(name string, at *doc.Node) int {
	if !slices.Contains(p.Events, name) {
		p.Events, p.listeners = append(p.Events, name), append(p.listeners, at)
	}
	return slices.Index(p.Events, name)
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
		reactions = append(reactions, reaction{p.event(item.Key, &doc.Node{Pos: item.KeyPos}), item.Each()})
	}
	return reactions
}

// state returns the state of a name. For the reserved word that is allowed there, it returns nil.
func (p *parser) state(name string, at diag.Pos, reserved string) (s *State, ok bool) {
	if s = p.byName[name]; s == nil && name != reserved && name != "" {
		p.report.Errorf(at, "unknown state %q%s", name, p.report.Suggest(name, append(p.Names(), reserved)))
	}
	return s, s != nil || name == reserved
}

func (p *parser) transition(def transitionFile) {
	t := &transition{transitionFile: def, number: len(p.transitions), from: []*State{}}
	for _, n := range def.From {
		switch s, ok := p.state(p.word(n), n.Pos, "any"); {
		case s != nil:
			t.from = append(t.from, s)
		case ok && len(def.From) > 1:
			p.report.Errorf(n.Pos, "any stands alone, not in a list")
		case ok:
			t.from = nil
		}
	}
	for _, key := range []string{"from", "to", "event"} {
		if n := def.Node.Get(key); n != nil && n.Kind != doc.Scalar && len(n.Items) == 0 {
			p.report.Errorf(n.KeyPos, "%s is empty", key)
		}
	}
	if def.To != nil && def.To.Kind == doc.Map {
		for _, item := range def.To.Items {
			if s, ok := p.state(item.Key, item.KeyPos, "previous"); ok {
				t.to = append(t.to, destination{s, item})
			}
		}
	} else if def.To != nil && def.To.Kind != doc.Null {
		if s, ok := p.state(p.word(def.To), def.To.Pos, "previous"); ok {
			t.to = append(t.to, destination{state: s})
		}
	}
	for _, n := range def.Event {
		t.events = append(t.events, p.event(p.word(n), n))
	}
	p.transitions = append(p.transitions, t)
}
