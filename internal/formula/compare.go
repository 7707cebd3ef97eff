package formula

import (
	"math"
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
	if left.Numbers != nil && !math.IsNaN(bound) {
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

// sift starts from the answer for equal numbers, and looks only at the sides whose answer is the other.
func (t *threshold) sift(b *Block, among Rows) (held Rows) {
	if among == 0 {
		return 0
	}
	numbers, above, below, ordered := t.numbers(b), Poll(0), Poll(0), true
	if t.above != t.same {
		above, ordered = exceeding(numbers, 1, t.bound)
	}
	if t.below != t.same {
		below, ordered = exceeding(numbers, -1, -t.bound)
	}
	if !ordered {
		return t.slow(b, among)
	}
	if t.same {
		return among &^ b.Ayes(above|below)
	}
	return among & b.Ayes(above|below)
}

// exceeding polls whether numbers, times a sign, are over a bound. It gives up at a NaN.
func exceeding(numbers []float64, sign, bound float64) (over Poll, ordered bool) {
	for _, n := range numbers {
		if math.IsNaN(n) {
			return 0, false
		}
		over = over.Next(n*sign > bound)
	}
	return over, true
}
