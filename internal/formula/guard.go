package formula

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

// A NaN is caught wherever it could be stored or lost: as it leaves an
// expression, as it enters a function, and as it is compared.

// guarded reports a NaN from an expression, and gives zero for it.
func guarded(e Expr, pos diag.Pos, what string) Expr {
	if e.Constant || e.ends != nil {
		return e
	}
	cause, number, vector := what+" is NaN (not a number)", e.Number, e.Vector
	if e.Type == Number || e.Type == Any {
		e.Number = func(ctx *Context) float64 {
			x := number(ctx)
			if x != x {
				ctx.Fault(ctx, pos, cause)
				return 0
			}
			return x
		}
	}
	if e.Type == Vector || e.Type == Any {
		e.Vector = func(ctx *Context) geom.Vec3 {
			v := vector(ctx)
			if v.X != v.X || v.Y != v.Y || v.Z != v.Z {
				ctx.Fault(ctx, pos, cause)
				return geom.Vec3{}
			}
			return v
		}
	}
	return e
}

// unordered reports a NaN in a condition, where it would make every comparison false, and returns false.
func unordered(ctx *Context, pos *diag.Pos) bool {
	ctx.Fault(ctx, *pos, "a condition is given NaN (not a number)")
	return false
}
