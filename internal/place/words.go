package place

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

func (ps *Places) addWords() {
	w := ps.world
	add := func(name string, e formula.Expr) {
		w.Words.Name(name, state.Plain(w.Course.ID(), e))
	}
	add("claimed", formula.OfBool(func(ctx *formula.Context) bool {
		t := ps.claimOf(ctx)
		return t != nil && t.Holds
	}))
	add("slot", formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
		if t := ps.claimOf(ctx); t != nil {
			return t.Spot
		}
		return state.Nowhere()
	}))
	add("queue_rank", formula.OfNumber(func(ctx *formula.Context) float64 {
		if t := ps.claimOf(ctx); t != nil && !t.Holds {
			return float64(t.Seat)
		}
		return -1
	}))
}

// meaning returns what a place's name stands for: the asker's slot if it has claimed there, or else the nearest point.
func (ps *Places) meaning(p *Place) formula.Expr {
	e := formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
		if t := ps.claimOf(ctx); t != nil && t.Place == p.number {
			return t.Spot
		}
		if from := ps.world.Position.At(ctx.Table, ctx.Row); from != nil {
			return p.slots.nearest(*from)
		}
		return p.slots.nearest(geom.Vec3{})
	})
	e.Parts = map[string]formula.Expr{
		"free":    formula.OfNumber(func(*formula.Context) float64 { return float64(p.slots.free()) }),
		"waiting": formula.OfNumber(func(*formula.Context) float64 { return float64(p.Waiting) }),
	}
	return e
}
