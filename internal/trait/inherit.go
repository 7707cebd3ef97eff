package trait

import (
	"slices"

	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Inherit returns what completes an entity that has been copied from the group's last
// version. Its variables keep their values, and those that are new get their first.
func (s *Set) Inherit(old *Set) func(ctx, was *formula.Context) {
	fresh := slices.DeleteFunc(slices.Clone(s.traits), func(t *Trait) bool {
		had := state.Find(old.group.Variables, t.Name)
		return t.check != nil || had != nil && had.SharesColumn(t.Variable)
	})
	return func(ctx, was *formula.Context) {
		for i, settings := range s.settings {
			settings.inherit(ctx, old.settings[i], was)
		}
		ctx.Moment, ctx.Era = 0, 0
		for _, t := range fresh {
			if t.first != nil {
				t.Write(ctx, t.values[0].Value(ctx))
			}
		}
	}
}

// heir is Settings of any component.
type heir interface {
	inherit(ctx *formula.Context, old heir, was *formula.Context)
}

// inherit keeps an entity's usual settings, whether or not its states had any of their own, or have now.
func (s *Settings[T]) inherit(ctx *formula.Context, old heir, was *formula.Context) {
	present := s.present.At(ctx.Table, ctx.Row)
	switch usual, had := s.usual.At(ctx.Table, ctx.Row), old.(*Settings[T]).usual.At(was.Table, was.Row); {
	case present == nil:
	case usual == nil && had != nil:
		*present = *had
	case usual != nil && had == nil:
		*usual = *present
	}
}
