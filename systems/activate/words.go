package activate

import (
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// piece is what a body is to this system.
type piece struct {
	ruin     *ruin // nil if it is whole
	chunk    int32
	fragment *fragment // nil if it is a chunk
	partner  int32
}

func (s *System) piece(t *ecs.Table, row int) piece {
	who := s.world.Identity.At(t, row)
	g := s.world.Groups[who.Group]
	switch r := s.ofGroup[g]; {
	case r == nil:
		return piece{chunk: -1, partner: -1}
	case g == r.ChunkGroup:
		return piece{ruin: r, chunk: int32(who.Index), partner: -1}
	default:
		return piece{r, r.seats[who.Index].chunk, &r.fragments[who.Index], r.seats[who.Index].partner}
	}
}

// Marked reports whether the body in a row is a fragment that a preview has found would break away.
func (s *System) Marked(t *ecs.Table, row int) bool {
	f := s.piece(t, row).fragment
	return f != nil && f.Status == marked
}

func (s *System) addWords() {
	w := s.world
	word := func(name string, kind formula.Type, read func(ctx *formula.Context, p piece) float64) {
		e := formula.Stored(kind, func(ctx *formula.Context) formula.Value {
			if w.Bulk.At(ctx.Table, ctx.Row) == nil {
				return formula.Value{}
			}
			return formula.Scalar(read(ctx, s.piece(ctx.Table, ctx.Row)))
		})
		w.Words.Name(name, state.Plain(w.Bulk.ID(), e))
	}
	word("active", formula.Bool, func(_ *formula.Context, p piece) float64 {
		return formula.Truth(p.fragment == nil || p.fragment.Status >= marked)
	})
	word("chunk", formula.Number, func(_ *formula.Context, p piece) float64 { return float64(p.chunk) })
	word("partner", formula.Number, func(ctx *formula.Context, p piece) float64 {
		if p.partner < 0 {
			return -1
		}
		who := w.Identity.At(ctx.Table, ctx.Row) // the fragments' ids run on with their indexes
		return float64(int64(who.ID) - int64(who.Index) + int64(p.partner))
	})
	word("asleep", formula.Bool, func(ctx *formula.Context, p piece) float64 {
		rigid := w.Rigid.At(ctx.Table, ctx.Row)
		if rigid == nil && p.ruin != nil {
			rigid = w.Rigid.Get(w.World, p.ruin.chunks[p.chunk].Entity)
		}
		return formula.Truth(rigid != nil && rigid.Asleep)
	})
}
