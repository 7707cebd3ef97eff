package formula

import (
	"github.com/expr-lang/expr/ast"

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

// between compiles a range.
func (u *unit) between(n *ast.BinaryNode) Expr {
	low, high := u.as(n.Left, Number, "a range's start"), u.as(n.Right, Number, "a range's end")
	from, to, key, purpose := low.Number, high.Number, u.Key, u.purpose()
	e := OfNumber(func(ctx *Context) float64 {
		return key(ctx).For(purpose).With(ctx.Era).Between(from(ctx), to(ctx))
	})
	if low.Constant && high.Constant {
		e.ends = &[2]float64{min(from(nil), to(nil)), max(from(nil), to(nil))}
	}
	return e
}

// Draw returns a random key that is this call's own, for each entity and moment.
func (c *Call) Draw() func(*Context) random.Key {
	key, purpose := c.unit.Key, c.unit.purpose()
	return func(ctx *Context) random.Key { return key(ctx).For(purpose).With(ctx.Moment) }
}
