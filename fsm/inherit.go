package fsm

import (
	"slices"

	"github.com/jostle/jostle/internal/formula"
)

// Succession carries entities from one version of a machine to the next.
type Succession struct {
	old, new *Machine
	states   []*State // by old number: the one of its name, or nil
}

// Succeed matches a machine's states with those of its last version, by name.
func (m *Machine) Succeed(old *Machine) *Succession {
	s := &Succession{old, m, make([]*State, len(old.States))}
	for i, was := range old.States {
		if at := slices.IndexFunc(m.States, func(now *State) bool { return now.Name == was.Name }); at >= 0 {
			s.states[i] = m.States[at]
		}
	}
	return s
}

// State returns the innermost state that stands for an old one, or nil if that is gone.
func (s *Succession) State(old int) *State {
	if s.states[old] == nil {
		return nil
	}
	return s.states[old].innermost()
}

// Carry puts an entity where it was in the old machine, with no actions. It reports whether that state is still there.
func (s *Succession) Carry(ctx, was *formula.Context) bool {
	before := *s.old.world.Behaviour.At(was.Table, was.Row)
	leaf := s.State(int(before.State))
	if leaf == nil {
		return false
	}
	b := s.new.world.Behaviour.At(ctx.Table, ctx.Row)
	b.State, b.Previous = uint16(leaf.Number), uint16(leaf.Number)
	if previous := s.State(int(before.Previous)); previous != nil {
		b.Previous = uint16(previous.Number)
	}
	for outer := leaf.Parent; outer != nil; outer = outer.Parent {
		entered := before.Entered
		for old := s.old.States[before.State].Parent; old != nil; old = old.Parent {
			if old.Name == outer.Name {
				entered = *s.old.entered[old.depth].At(was.Table, was.Row)
			}
		}
		*s.new.entered[outer.depth].At(ctx.Table, ctx.Row) = entered
	}
	if waiting := s.new.delayed.At(ctx.Table, ctx.Row); waiting != nil && waiting.Rule != 0 {
		*waiting = s.delay(*waiting, leaf)
	}
	return true
}

// delay returns a running delay in the new machine's numbers, or none if its transition is no longer the same.
func (s *Succession) delay(d delayed, leaf *State) delayed {
	var target *State
	if d.Target != toPrevious {
		if target = s.states[d.Target]; target == nil {
			return delayed{}
		}
		d.Target = int16(target.Number)
	}
	for _, o := range s.new.nodes[leaf.Number].options {
		leads := slices.ContainsFunc(o.rule.to, func(to destination) bool { return to.state == target })
		if leads && o.source == s.states[d.Source] && o.rule.cause == s.old.rules[d.Rule-1].cause {
			d.Rule, d.Source = uint32(o.number+1), uint16(o.source.Number)
			return d
		}
	}
	return delayed{}
}
