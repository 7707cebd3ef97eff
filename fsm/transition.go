package fsm

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

// transition reads a transition, once all the states are known.
func (p *parser) transition(def transitionFile) {
	t := &transition{transitionFile: def, number: len(p.transitions)}
	for _, key := range []string{"from", "to", "event"} {
		if n := def.Node.Get(key); n != nil && n.Kind != doc.Scalar && len(n.Items) == 0 {
			p.report.Errorf(n.KeyPos, "%s is empty", key)
		}
	}
	p.readFrom(t)
	p.readTo(t)
	for _, n := range def.Event {
		if event := p.event(p.word(n), n.Pos); !slices.Contains(t.events, event) {
			t.events = append(t.events, event)
		}
	}
	p.transitions = append(p.transitions, t)
	p.routes += p.layWays(t) * max(len(t.to), 1)
	p.limit(t.Node.Pos, p.routes, maxRoutes, "routes from one state to another")
}

// state returns the state of a name. For the reserved word that is allowed there, it returns nil.
func (p *parser) state(name string, at diag.Pos, reserved string) (s *State, ok bool) {
	s = p.byName[name]
	ok = s != nil || name == reserved
	if !ok && name != "" && !p.written[name] {
		p.report.Errorf(at, "unknown state %q%s", name, p.report.Suggest(name, append(p.Names(), reserved)))
	}
	return s, ok
}

func (p *parser) readFrom(t *transition) {
	listed := map[*State]bool{}
	for _, n := range t.From {
		switch s, ok := p.state(p.word(n), n.Pos, anyState); {
		case !ok || listed[s]:
		case s != nil:
			t.from, listed[s] = append(t.from, s), true
		case len(t.From) > 1:
			p.report.Errorf(n.Pos, "any stands alone, not in a list")
		default:
			t.fromAny = true
		}
	}
}

func (p *parser) readTo(t *transition) {
	add := func(name string, at diag.Pos, weight *doc.Node) {
		if s, ok := p.state(name, at, previousState); ok {
			t.to = append(t.to, destination{s, weight})
		}
	}
	switch to := t.To; {
	case to == nil:
	case to.Kind == doc.Scalar:
		add(p.word(to), to.Pos, nil)
	case to.Kind == doc.Map:
		for _, item := range to.Items {
			add(item.Key, item.KeyPos, item)
		}
	case len(to.Items) > 0:
		p.report.Errorf(to.Pos, "to is one state, or weights by state as in {idle: 3, walk: 1}")
	}
}

// layWays gives a transition to each leaf that it applies in, and returns how often it did.
func (p *parser) layWays(t *transition) (count int) {
	lay := func(leaf, source *State) {
		leaf.ways = append(leaf.ways, way{t, source})
		count++
	}
	// Where it is from a state and from one round that, the inner is tried first.
	innerFirst := func(a, b *State) int { return cmp.Compare(b.depth, a.depth) }
	for _, source := range slices.SortedStableFunc(slices.Values(t.from), innerFirst) {
		for leaf := range source.leaves() {
			lay(leaf, source)
		}
	}
	if !t.fromAny {
		return count
	}
	there := make([]bool, len(p.States))
	for _, d := range t.to {
		if d.state != nil {
			there[d.state.Number] = true
		}
	}
	for _, s := range p.States { // each comes after those round it
		there[s.Number] = there[s.Number] || s.Parent != nil && there[s.Parent.Number]
		if s.Leaf() && !s.final && !there[s.Number] {
			lay(s, s)
		}
	}
	return count
}
