package formula

import (
	"strings"

	"github.com/jostle/jostle/internal/diag"
)

// compare compiles a comparison of two numbers.
func compare(operator string, left func(*Context) float64, right Expr, pos *diag.Pos) func(*Context) bool {
	// What it yields when the left is below, the same as and above the right.
	below := operator == "!=" || operator[0] == '<'
	same := operator != "!=" && strings.HasSuffix(operator, "=")
	above := operator == "!=" || operator[0] == '>'
	if right.Constant { // as in most triggers, which are then spared a call
		b := right.Number(nil)
		return func(ctx *Context) bool {
			switch a := left(ctx); {
			case a < b:
				return below
			case a > b:
				return above
			case a == b:
				return same
			}
			return unordered(ctx, pos)
		}
	}
	other := right.Number
	return func(ctx *Context) bool {
		switch a, b := left(ctx), other(ctx); {
		case a < b:
			return below
		case a > b:
			return above
		case a == b:
			return same
		}
		return unordered(ctx, pos)
	}
}
