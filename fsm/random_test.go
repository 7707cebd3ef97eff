package fsm_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/scenetest"
	"github.com/jostle/jostle/worlds"
)

// TestMain makes every run try the same machines, unless -rapid.seed or -rapid.checks say otherwise.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const (
	eventCount = 3
	modelTicks = 24
	prime      = 1009 // a log is a checksum of what was done, in order
)

// dice draws the parts of a random machine.
type dice struct {
	*rapid.T
	*model
}

func (d dice) below(n int) int    { return rapid.IntRange(0, n-1).Draw(d.T, "n") }
func (d dice) oneIn(n int) bool   { return d.below(n) == n-1 }
func (d dice) state() *modelState { return d.states[d.below(len(d.states))] }

func valueOf(e *letter) int {
	if e == nil {
		return 0
	}
	return e.value
}

// actions draws some. They send only events from a number on, so that reactions cannot breed for ever.
func (d dice) actions(firstEvent int) (actions []modelAction) {
	for range d.below(3) {
		k := 1 + d.below(50)
		switch kind := d.below(4); {
		case kind == 0:
			text := fmt.Sprintf("set: {shared: (shared * 7 + index + %d) %% %d, log: (log + shared) %% %[2]d}", k, prime)
			actions = append(actions, modelAction{text, func(m *model, a *agent, _ *letter) {
				m.shared = (m.shared*7 + a.index + k) % prime
				a.log = (a.log + m.shared) % prime
			}})
		case kind == 1 || firstEvent == eventCount:
			text := fmt.Sprintf("set: {log: (log * 31 + event.value + %d) %% %d}", k, prime)
			actions = append(actions, modelAction{text, func(_ *model, a *agent, e *letter) {
				a.log = (a.log*31 + valueOf(e) + k) % prime
			}})
		default:
			actions = append(actions, d.send(firstEvent+d.below(eventCount-firstEvent)))
		}
	}
	return actions
}

func (d dice) send(event int) modelAction {
	address := []string{"", ", to: people", ", within: 1.5", ", within: 2.5", ", to: nearest(people)", ", to: event.sender"}
	kind := d.below(len(address))
	text := fmt.Sprintf("send: {event: e%d, with: {value: log %% 5}%s}", event, address[kind])
	return modelAction{text, func(m *model, a *agent, heard *letter) {
		l := letter{event: event, value: a.log % 5, sender: a}
		switch {
		case kind == 2 || kind == 3:
			l.within = float64(kind) - 0.5
		case kind == 4:
			l.to = m.neighbour(a)
		case kind == 5 && heard != nil:
			l.to = heard.sender
		}
		if kind < 4 || l.to != nil {
			m.outbox = append(m.outbox, l)
		}
	}}
}

func (d dice) condition(hasEvent bool) modelCondition {
	k, leaf := d.below(3), innermost(d.state())
	all := []modelCondition{
		{fmt.Sprint("index % 3 == ", k), func(_ *model, a *agent, _ *letter) bool { return a.index%3 == k }},
		{fmt.Sprint("not log % 3 == ", k), func(_ *model, a *agent, _ *letter) bool { return a.log%3 != k }},
		{fmt.Sprint("shared % 3 == ", k), func(m *model, _ *agent, _ *letter) bool { return m.shared%3 == k }},
		{"previous == '" + leaf.name + "'", func(_ *model, a *agent, _ *letter) bool { return a.previous == leaf }},
		{"time_in_state > 0.25", func(m *model, a *agent, _ *letter) bool { return m.tick-a.entered[a.state] >= 3 }},
		{"nearest(people).state == '" + leaf.name + "'", func(m *model, a *agent, _ *letter) bool {
			return m.neighbour(a) != nil && m.neighbour(a).state == leaf
		}},
	}
	if hasEvent && d.oneIn(2) {
		return modelCondition{fmt.Sprint("event.value > ", k), func(_ *model, _ *agent, e *letter) bool { return e.value > k }}
	}
	return all[d.below(len(all))]
}

func (d dice) fill(s *modelState, children int) {
	for event := range s.react {
		if d.oneIn(4) {
			s.react[event] = d.actions(event + 1)
		}
	}
	before := len(d.states)
	for range children {
		child := &modelState{name: fmt.Sprint("s", len(d.states)), parent: s, final: d.oneIn(10)}
		child.enter, child.exit = d.actions(0), d.actions(0)
		d.states, s.children = append(d.states, child), append(s.children, child)
		if len(lineage(child)) < 3 && d.oneIn(3) {
			d.fill(child, 1+d.below(2))
		} else {
			d.fill(child, 0)
		}
	}
	if within := d.states[before:]; len(within) > 0 {
		s.initial = within[d.below(len(within))]
	}
}

func (d dice) transition() (t modelTransition) {
	for range d.below(3) {
		t.from = append(t.from, d.state())
	}
	if !d.oneIn(5) {
		t.to = d.state()
	}
	if decoy := d.state(); decoy != t.to && d.oneIn(4) {
		t.decoy = decoy
	}
	if d.oneIn(2) {
		t.after = 1 + d.below(5)
	}
	if d.oneIn(4) {
		t.delay = 1 + d.below(3)
	}
	for range d.below(3) {
		t.events = append(t.events, d.below(eventCount))
	}
	if d.oneIn(2) {
		t.when = d.condition(t.events != nil)
	}
	t.do = d.actions(0)
	return t
}

func randomModel(t *rapid.T) *model {
	d := dice{t, &model{root: &modelState{}, timeline: map[int][]letter{}}}
	d.fill(d.root, 2+d.below(3))
	for range 2 + d.below(9) {
		d.transitions = append(d.transitions, d.transition())
	}
	for range 1 + d.below(8) {
		tick := d.below(modelTicks)
		d.timeline[tick] = append(d.timeline[tick], letter{event: d.below(eventCount), value: d.below(5)})
	}
	d.start(1 + d.below(5))
	return d.model
}

func list[T any](items []T, text func(T) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return strings.Join(texts, ", ")
}

func actionsYAML(actions []modelAction) string {
	return "[" + list(actions, func(a modelAction) string { return "{" + a.text + "}" }) + "]"
}

// keys returns those that the root and a state have in common.
func (s *modelState) keys() []string {
	var reactions []string
	for event, actions := range s.react {
		if actions != nil {
			reactions = append(reactions, fmt.Sprintf("e%d: %s", event, actionsYAML(actions)))
		}
	}
	keys := []string{"react: {" + strings.Join(reactions, ", ") + "}"}
	if s.initial != nil {
		keys = append(keys, "initial: "+s.initial.name, "states: {"+list(s.children, (*modelState).yaml)+"}")
	}
	return keys
}

func (s *modelState) yaml() string {
	return fmt.Sprintf("%s: {final: %v, enter: %s, exit: %s, %s}",
		s.name, s.final, actionsYAML(s.enter), actionsYAML(s.exit), strings.Join(s.keys(), ", "))
}

func (t *modelTransition) yaml() string {
	from, to := "any", "previous"
	if t.from != nil {
		from = "[" + list(t.from, func(s *modelState) string { return s.name }) + "]"
	}
	if t.to != nil {
		to = t.to.name
	}
	if t.decoy != nil {
		to = fmt.Sprintf("{%s: 0, %s: 2}", t.decoy.name, to)
	}
	text := fmt.Sprintf("from: %s, to: %s, do: %s", from, to, actionsYAML(t.do))
	if t.after > 0 {
		text += fmt.Sprintf(", after: %d00ms", t.after)
	}
	if t.delay > 0 {
		text += fmt.Sprintf(", delay: 0.%ds", t.delay)
	}
	if t.events != nil {
		text += ", event: [" + list(t.events, func(e int) string { return fmt.Sprint("e", e) }) + "]"
	}
	if t.when.text != "" {
		text += fmt.Sprintf(", when: %q", t.when.text)
	}
	return "{" + text + "}"
}

// files returns a scene and its behaviour, in which transition n is on line n + 2.
func (m *model) files() (scene, behaviour string) {
	behaviour = "transitions:\n"
	for _, t := range m.transitions {
		behaviour += "  - " + t.yaml() + "\n"
	}
	behaviour += "vars: {log: 0}\n" + strings.Join(m.root.keys(), "\n")
	scene = fmt.Sprintf(`tick_rate: 10
		vars: {shared: 0}
		agents: {people: {spawn: {formation: [%d, 1]}, behaviour: it.yaml}}
		timeline:
		`, len(m.agents))
	for tick := range modelTicks {
		for _, l := range m.timeline[tick] {
			scene += fmt.Sprintf("  - {time: %d00ms, send: {event: e%d, with: {value: %d}}}\n", tick, l.event, l.value)
		}
	}
	return scene, behaviour
}

func (m *model) rows() (rows []string) {
	for _, a := range m.agents {
		rows = append(rows, fmt.Sprint(a.state.name, " ", a.previous.name, " ", a.log, " ", m.shared))
	}
	return rows
}

func rowsOf(w *worlds.World, fields []backstage.Field) (rows []string) {
	for _, e := range w.Frame().Entities {
		var row []byte
		for _, f := range fields {
			row = append(f.Append(row, e.Handle, 0), ' ')
		}
		rows = append(rows, strings.TrimSpace(string(row)))
	}
	return rows
}

func TestRandomMachinesAgreeWithANaiveInterpreter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		m := randomModel(t)
		scene, behaviour := m.files()
		t.Log(scene, "\n", behaviour)
		// The twin is restored before every third tick, so it strays if a snapshot leaves anything out.
		files := worlds.FS(scenetest.Files(scene, "it.yaml", behaviour))
		w, err := worlds.Load("scene.yaml", files, worlds.Threads(1))
		must(err)
		twin, err := worlds.Load("scene.yaml", files, worlds.Threads(1))
		must(err)
		var fields []backstage.Field
		for _, name := range []string{"state", "previous", "log", "shared"} {
			field, err := backstage.Of(w).Field(name)
			must(err)
			fields = append(fields, field)
		}
		for {
			if got, want := rowsOf(w, fields), m.rows(); !slices.Equal(got, want) {
				t.Fatalf("at tick %d, got %q, want %q", m.tick, got, want)
			}
			if warning := m.falseWarning(w.Warnings()); warning != nil {
				t.Fatalf("at tick %d, this is false: %v", m.tick, warning)
			}
			if m.tick == modelTicks {
				return
			}
			m.step()
			if m.tick%3 == 0 {
				must(twin.Restore(w.Snapshot(nil)))
				must(twin.Step())
			}
			must(w.Step())
			if m.tick%3 == 0 && twin.Hash() != w.Hash() {
				t.Fatalf("at tick %d, a restored world goes differently", m.tick)
			}
		}
	})
}

// falseWarning returns one that the run so far has disproved, or nil.
func (m *model) falseWarning(warnings []error) error {
	for _, warning := range warnings {
		problem, _ := errors.AsType[*diag.Problem](warning)
		if strings.Contains(problem.Message, "never win") && m.fired[problem.Pos.Line-2] {
			return warning
		}
		for _, a := range m.agents {
			for _, s := range lineage(a.state) {
				if problem.Message == fmt.Sprintf("the state %q is unreachable", s.name) {
					return warning
				}
			}
		}
	}
	return nil
}
