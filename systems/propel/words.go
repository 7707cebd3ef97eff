package propel

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func (s *System) addWords() {
	w := s.world
	word := func(name string, kind formula.Type, read func(t *ecs.Table, row int, bulk *state.Bulk) float64) {
		e := formula.Stored(kind, func(ctx *formula.Context) formula.Value {
			if bulk := w.Bulk.At(ctx.Table, ctx.Row); bulk != nil {
				return formula.Scalar(read(ctx.Table, ctx.Row, bulk))
			}
			return formula.Value{}
		})
		w.Words.Name(name, state.Plain(w.Bulk.ID(), e))
	}
	volume := func(bulk *state.Bulk) float64 {
		scale := w.SwellingOf(bulk.Collider).Scale
		return bulk.Volume * scale * scale * scale
	}
	word("volume", formula.Number, func(_ *ecs.Table, _ int, bulk *state.Bulk) float64 { return volume(bulk) })
	word("mass", formula.Number, func(t *ecs.Table, row int, bulk *state.Bulk) float64 { return volume(bulk) * w.Body.At(t, row).Density })
	word("radius", formula.Number, func(_ *ecs.Table, _ int, bulk *state.Bulk) float64 {
		return s.yard.radii[bulk.Collider] * w.SwellingOf(bulk.Collider).Scale
	})
	spin := formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
		if spin := w.Spin.At(ctx.Table, ctx.Row); spin != nil {
			return spin.Scale(1 / geom.Degree)
		}
		return geom.Vec3{}
	})
	w.Words.Name("spin", state.Plain(w.Spin.ID(), spin))
	impact := formula.OfNumber(func(ctx *formula.Context) float64 {
		if impact := w.Impact.At(ctx.Table, ctx.Row); impact != nil {
			return *impact
		}
		return 0
	})
	w.Words.Name("impact", state.Plain(w.Identity.ID(), impact))
}
