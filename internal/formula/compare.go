package formula

import (
	"strings"

	"github.com/jostle/jostle/internal/diag"
)

// order is what a comparison yields when its left is below, the same as and above its right.
type order struct{ below, same, above bool }

func orderOf(operator string) order {
	return order{
		below: operator == "!=" || operator[0] == '<',
		same:  operator != "!=" && strings.HasSuffix(operator, "="),
		above: operator == "!=" || operator[0] == '>',
	}
}

func (o order) of(a, b float64) (holds, ordered bool) {
	switch {
	case a < b:
		return o.below, true
	case a > b:
		return o.above, true
	}
	return o.same, a == b
}

// compare compiles a comparison of two numbers.
func compare(operator string, left, right Expr, pos *diag.Pos) Expr {
	o, a, b := orderOf(operator), left.Number, right.Number
	if !right.Constant {
		return OfBool(func(ctx *Context) bool {
			if holds, ordered := o.of(a(ctx), b(ctx)); ordered {
				return holds
			}
			return unordered(ctx, pos)
		})
	}
	bound := b(nil) // as in most triggers, which are then spared a call
	e := OfBool(func(ctx *Context) bool {
		if holds, ordered := o.of(a(ctx), bound); ordered {
			return holds
		}
		return unordered(ctx, pos)
	})
	if left.Numbers != nil {
		e.Sift = (&threshold{o, left.Numbers, bound, rowByRow(e.Bool)}).sift
	}
	return e
}

// threshold compares a block's numbers with a bound.
type threshold struct {
	order
	numbers func(*Block) []float64
	bound   float64
	slow    Sieve // for a NaN, which it reports
}

func (t *threshold) sift(b *Block, among Rows) (held Rows) {
	if among == 0 {
		return 0
	}
	var atMost, atLeast Rows
	numbers, bound := t.numbers(b), t.bound
	for row := len(numbers) - 1; row >= 0; row-- {
		atMost, atLeast = atMost.After(numbers[row] <= bound), atLeast.After(numbers[row] >= bound)
	}
	if t.below {
		held |= atMost &^ atLeast
	}
	if t.same {
		held |= atMost & atLeast
	}
	if t.above {
		held |= atLeast &^ atMost
	}
	if nan := among &^ (atMost | atLeast); nan != 0 {
		held |= t.slow(b, nan)
	}
	return held & among
}
