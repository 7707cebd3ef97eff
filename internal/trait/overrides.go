package trait

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Overrides is the settings that one state puts in place of its group's.
type Overrides []override

type override struct {
	*setting
	value formula.Expr
}

// Override is for Kind.
func (s *Settings[T]) Override(parent Overrides, def *doc.Node, scope state.Scope) (merged Overrides) {
	// They read the usual settings, so "preferred_speed * 2" does not double every tick.
	scope.Usual = true
	for _, inherited := range parent {
		if Written(def, inherited.key) == nil {
			merged = append(merged, inherited)
		}
	}
	for i, one := range s.list {
		if n := Written(def, one.key); n != nil {
			merged = append(merged, override{&s.list[i], one.checked(scope.Compile(n, one.kind), n, scope)})
		}
	}
	return merged
}

// Follow is for Kind.
func (s *Settings[T]) Follow(g *state.Group, byState []Overrides) {
	if slices.ContainsFunc(byState, func(o Overrides) bool { return len(o) > 0 }) {
		g.Require(s.usual.ID())
		s.overrides[g], s.sweep.Groups = byState, append(s.sweep.Groups, g)
	}
}

func (s *Settings[T]) apply() {
	if len(s.sweep.Groups) > 0 {
		s.sweep.Cut()
		s.applyAll()
	}
	for _, g := range s.sweep.Groups {
		g.Retuned = true
	}
}

func (s *Settings[T]) applySpan(_ int, ctx *formula.Context, span *state.Span) {
	w, byState := s.world, s.overrides[span.Group]
	present, usual, behaviours := s.present.Column(span.Table), s.usual.Column(span.Table), w.Behaviour.Column(span.Table)
	for row := span.Start; row < span.End; row++ {
		ctx.Row, present[row] = row, usual[row]
		b := &behaviours[row]
		s.impose(ctx, byState[b.State], &present[row])
		if blended := b.Blended(w.Clock.Tick); blended < 1 {
			before := usual[row]
			s.impose(ctx, byState[b.Previous], &before)
			s.blend(&present[row], before, present[row], blended)
		}
	}
}

func (s *Settings[T]) impose(ctx *formula.Context, overrides Overrides, on *T) {
	for i := range overrides {
		s.put(on, overrides[i].setting, overrides[i].value.Value(ctx).Number())
	}
}

// blend mixes the numbers. A switch changes at once.
func (s *Settings[T]) blend(into *T, before, after T, share float64) {
	for i := range s.list {
		one := &s.list[i]
		if one.kind != formula.Number {
			continue
		}
		switch from, to := s.get(&before, one), s.get(&after, one); {
		case geom.Finite(from) && geom.Finite(to):
			s.put(into, one, geom.Lerp(from, to, share))
		case geom.Finite(to):
			s.put(into, one, fromBoundless(to, share))
		case geom.Finite(from):
			s.put(into, one, fromBoundless(from, 1-share))
		}
	}
}
