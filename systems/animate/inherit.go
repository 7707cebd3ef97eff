package animate

import (
	"slices"

	"github.com/jostle/jostle/internal/formula"
)

// Inherit completes an agent that has been copied from a world's last version, and is in its new state.
// If that has the cue that it had, its clips play on as they were.
func (s *System) Inherit(ctx *formula.Context, old *System, was *formula.Context, sameCue bool) {
	t, row := ctx.Table, ctx.Row
	p := s.player.At(t, row)
	switch {
	case p == nil:
	case !was.Table.Has(old.player.ID()) || !slices.Equal(s.castOf(t, row).Character.Spec.Plays, old.castOf(was.Table, was.Row).Character.Spec.Plays):
		s.Recast(ctx)
		s.Begin(ctx)
	case t.Has(s.world.Behaviour.ID()):
		if p.State = uint32(s.world.Behaviour.At(t, row).State); !sameCue {
			p.Entered = -1
		}
	}
}
