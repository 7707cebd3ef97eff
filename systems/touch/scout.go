package touch

import (
	"math/bits"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

// scout is a worker's search among the patches near one.
type scout struct {
	query  model.Query
	from   f32.Vec // of the ball in hand, from the origin of its own patch
	rest   float32
	blocks []model.Block // round those patches
	shifts []f32.Vec     // from their origins to that one
	met    []int32       // those that the ball meets
}

func (c *scout) begin(p *patch, now, end float32) {
	c.query.Now, c.query.End, c.blocks, c.shifts = now, end, c.blocks[:0], c.shifts[:0]
	for i, q := range p.near {
		b, shift := q.ball, f32.Narrow(p.origin.Sub(q.origin))
		b.From = b.From.Sub(shift)
		c.blocks, c.shifts = appendBall(c.blocks, i, &b), append(c.shifts, shift)
	}
}

// take finds the patches that a ball meets.
func (c *scout) take(b model.Ball) []int32 {
	const word = 64 / model.Width
	c.query.Ball, c.from, c.rest, c.met = b, b.From, b.Rest.X, c.met[:0]
	c.query.Rest.X, c.query.Nearer = nothing, 1
	for first := 0; first < len(c.blocks); first += word {
		for hits := sift(c.blocks[first:min(first+word, len(c.blocks))], &c.query); hits != 0; hits &= hits - 1 {
			c.met = append(c.met, int32(first*model.Width+bits.TrailingZeros64(hits)))
		}
	}
	return c.met
}

// within returns a bit for each ball of one of those patches that it meets.
func (c *scout) within(near int32, balls []model.Block, own bool) uint64 {
	// Neighbours in one surface are always near. They count only when it folds, and brings them nearer.
	const folding = 0.55
	c.query.From, c.query.Rest.X, c.query.Nearer = c.from.Add(c.shifts[near]), nothing, 1
	if own {
		c.query.Rest.X, c.query.Nearer = c.rest, folding
	}
	return sift(balls, &c.query)
}
