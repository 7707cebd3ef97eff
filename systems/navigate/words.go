package navigate

import (
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/roadmap"
	"github.com/jostle/jostle/internal/state"
)

func (s *System) addWords() {
	w := s.world
	lost := formula.OfBool(func(ctx *formula.Context) bool {
		b := w.Bearing.At(ctx.Table, ctx.Row)
		return b != nil && s.lost(b)
	})
	w.Words.Name("lost", state.Plain(w.Agent.ID(), lost))
	w.Words.Function("reachable", func(scope state.Scope) formula.Function {
		return formula.Function{Takes: "target", Compile: func(c *formula.Call) formula.Expr { return s.reachable(c, scope) }}
	})
}

func (s *System) reachable(c *formula.Call, scope state.Scope) formula.Expr {
	w := s.world
	if len(scope.Groups) == 0 {
		return c.Fail("is measured from an agent, and here there is none")
	}
	destination, ok := scope.Destination(c.Args[0], c.Pos(0))
	if !ok {
		return c.Fail("needs a point, a shape, an entity or a group, not %v", c.Args[0].Type)
	}
	fixed := w.Errands[len(w.Errands)-1].Fixed
	return formula.OfBool(func(ctx *formula.Context) bool {
		agent, from := w.Agent.At(ctx.Table, ctx.Row), w.PositionIn(ctx.Table, ctx.Row)
		if agent == nil {
			return false
		}
		exits, point, _ := destination(ctx, from)
		if !point.Finite() {
			return false
		}
		s.sync()
		finder := s.borrow()
		defer s.giveBack(finder)
		return finder.Reachable(s.level.Map(agent.Radius), from, float64(agent.Radius*slimness), s.goal(exits, point, fixed), fixed || exits != 0)
	})
}

// borrow returns a finder that nobody else has. An expression does not know its worker.
func (s *System) borrow() *roadmap.Finder {
	s.lock.Lock()
	defer s.lock.Unlock()
	last := len(s.askers) - 1
	if last < 0 {
		return new(roadmap.Finder)
	}
	finder := s.askers[last]
	s.askers = s.askers[:last]
	return finder
}

func (s *System) giveBack(finder *roadmap.Finder) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.askers = append(s.askers, finder)
}
