package formula

import (
	"math"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/random"
)

// drawer numbers the random draws of one expression or trigger.
type drawer struct {
	node  *doc.Node
	draws uint64
}

// purpose returns a key for one draw, which no other in the scene shares. It
// comes from the path to where the draw is written, so editing another
// expression rerolls nothing, and a trigger has one value wherever it is used.
func (d *drawer) purpose() random.Key {
	d.draws++
	return random.Named(d.node.Path()).With(d.draws)
}

// key returns the start of the entity's draws, and looks for it only if it is not at hand.
func (ctx *Context) key(find func(*Context) random.Key) random.Key {
	if ctx.Key != 0 {
		return ctx.Key
	}
	return find(ctx)
}

// drawAt returns an entity's key for a purpose at a moment. Purposes lie far
// apart, so their sum with a moment can be hashed in one step.
func drawAt(entity, purpose random.Key, moment uint64) random.Key {
	return entity.With(uint64(purpose) + moment)
}

// between compiles a range.
func (u *unit) between(n *ast.BinaryNode) Expr {
	start, end := u.as(n.Left, Number, "a range's start"), u.as(n.Right, Number, "a range's end")
	key, purpose := u.Key, u.purpose()
	if !start.Constant || !end.Constant {
		from, to := start.Number, end.Number
		return OfNumber(func(ctx *Context) float64 { return drawAt(ctx.key(key), purpose, ctx.Era).Between(from(ctx), to(ctx)) })
	}
	from, to := start.Number(nil), end.Number(nil)
	if !geom.Finite(to - from) {
		return u.fail(u.pos(n), "a range must be finite")
	}
	e := OfNumber(func(ctx *Context) float64 { return drawAt(ctx.key(key), purpose, ctx.Era).Between(from, to) })
	e.ends = &[2]float64{min(from, to), max(from, to)}
	return e
}

// Draw returns a random key that is this call's own, for each entity and moment.
func (c *Call) Draw() func(*Context) random.Key {
	key, purpose := c.unit.Key, c.unit.purpose()
	return func(ctx *Context) random.Key { return drawAt(ctx.key(key), purpose, ctx.Moment) }
}

// Odds returns a condition that holds when the Unit of a Draw is below a probability, for less than that costs.
func (c *Call) Odds(probability float64) Expr {
	key, purpose := c.unit.Key, c.unit.purpose()
	below := uint64(math.Ceil(geom.Clamp(probability, 0, 1) * (1 << 53)))
	e := OfBool(func(ctx *Context) bool { return uint64(drawAt(ctx.key(key), purpose, ctx.Moment)>>11) < below })
	e.Sift = func(b *Block, among Rows) Rows {
		if among == 0 {
			return 0
		}
		won, moment := Poll(0), b.Moment
		for _, key := range b.keys() {
			won = won.Next(uint64(drawAt(key, purpose, moment)>>11) < below)
		}
		return b.Ayes(won) & among
	}
	return e
}
