package formula

import "github.com/jostle/jostle/components/geom"

// A value that only the host sends has no known type. It is held as a vector,
// of which a number is the X, and arithmetic on it must serve for both.

// mayBeVector reports whether an operation could be on a vector of unknown type.
func mayBeVector(operator string, a, b Expr) bool {
	switch operator {
	case "+", "-":
		return a.Type == Any && b.Type == Any
	case "*", "/":
		return a.Type == Any || b.Type == Any
	}
	return false
}

// loose returns an expression of unknown type, held as a vector.
func loose(read func(*Context) geom.Vec3) Expr {
	e := Unknown()
	e.Vector = read
	e.Number = func(ctx *Context) float64 { return read(ctx).X }
	e.Bool = func(ctx *Context) bool { return read(ctx).X != 0 }
	return e
}

// loosened returns a number, or a value of unknown type, as the latter is held.
func loosened(e Expr) func(*Context) geom.Vec3 {
	if e.Type == Any {
		return e.Vector
	}
	return func(ctx *Context) geom.Vec3 { return geom.Vec3{X: e.Number(ctx)} }
}

// vague compiles an operation for which mayBeVector holds.
func vague(operator string, left, right Expr) Expr {
	a, b := loosened(left), loosened(right)
	if operator == "+" || operator == "-" {
		return loose(vectors(operator, a, b))
	}
	divides := operator == "/"
	return loose(func(ctx *Context) geom.Vec3 {
		p, q := a(ctx), b(ctx)
		switch {
		case !onlyX(q) && divides:
			return quotient(p, q)
		case !onlyX(q) && onlyX(p):
			return q.Scale(p.X)
		case !onlyX(q):
			return p.Mul(q)
		case onlyX(p) && divides:
			return geom.Vec3{X: p.X / q.X}
		case onlyX(p):
			return geom.Vec3{X: p.X * q.X}
		case divides:
			return quotient(p, splat(q.X))
		}
		return p.Scale(q.X)
	})
}

func onlyX(v geom.Vec3) bool { return v.Y == 0 && v.Z == 0 }
