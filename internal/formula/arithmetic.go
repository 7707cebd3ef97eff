package formula

import (
	"math"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/components/geom"
)

func (u *unit) unary(n *ast.UnaryNode) Expr {
	if negated(n) != nil {
		return u.not(n, u.as(n.Node, Bool, `what follows "not"`))
	}
	operand := u.term(n.Node)
	if n.Operator == "+" {
		return operand
	}
	if vector := operand.Vector; operand.Type == Vector {
		return u.fold(u.pos(n), OfVector(func(ctx *Context) geom.Vec3 { return geom.Vec3{}.Sub(vector(ctx)) }), operand)
	}
	number := u.convert(operand, Number, u.pos(n.Node), `what follows "-"`).Number
	return vague(u.fold(u.pos(n), OfNumber(func(ctx *Context) float64 { return 0 - number(ctx) }), operand), operand)
}

func (u *unit) binary(n *ast.BinaryNode) Expr {
	switch n.Operator {
	case "and", "&&", "or", "||":
		return u.logic(n)
	case "==", "!=", "<", "<=", ">", ">=":
		return u.comparison(n)
	case "..":
		low, high := u.as(n.Left, Number, "a range's start").Number, u.as(n.Right, Number, "a range's end").Number
		key := u.draw()
		return OfNumber(func(ctx *Context) float64 { return key(ctx).With(ctx.Era).Between(low(ctx), high(ctx)) })
	case "+", "-", "*", "/", "%", "^", "**":
		if negated(n.Left) != nil {
			return u.fail(u.pos(n.Left), `put brackets round all that "not" applies to`)
		}
		return u.arithmetic(n)
	}
	return u.fail(u.pos(n), "there is no operator %q", n.Operator)
}

func (u *unit) arithmetic(n *ast.BinaryNode) Expr {
	left, right := u.term(n.Left), u.term(n.Right)
	role := "each side of " + n.Operator
	if !spatial(left) && !spatial(right) {
		a, b := u.convert(left, Number, u.pos(n.Left), role), u.convert(right, Number, u.pos(n.Right), role)
		return vague(u.fold(u.pos(n), OfNumber(numbers(n.Operator, a.Number, b.Number)), a, b), left, right)
	}
	// A number may scale a vector, but not be added to one.
	scales := n.Operator == "*" || n.Operator == "/"
	side := func(e Expr, at ast.Node) Expr {
		if spatial(e) || !scales {
			return u.convert(e, Vector, u.pos(at), role)
		}
		e = u.convert(e, Number, u.pos(at), role)
		number := e.Number
		return u.fold(u.pos(at), OfVector(func(ctx *Context) geom.Vec3 {
			x := number(ctx)
			return geom.Vec3{X: x, Y: x, Z: x}
		}), e)
	}
	a, b := side(left, n.Left), side(right, n.Right)
	if result := vectors(n.Operator, a.Vector, b.Vector); result != nil {
		return u.fold(u.pos(n), OfVector(result), a, b)
	}
	return u.fail(u.pos(n), "%s is for numbers, not vectors", n.Operator)
}

func spatial(e Expr) bool { return e.Type == Vector || e.Type == Entity || e.Type == Shape }

// vague leaves the type of a number open if an operand's was, since that may be a vector.
func vague(number Expr, operands ...Expr) Expr {
	for _, operand := range operands {
		if operand.Type == Any {
			read := number.Number
			return Stored(Any, func(ctx *Context) Value { return Scalar(read(ctx)) })
		}
	}
	return number
}

func numbers(operator string, a, b func(*Context) float64) func(*Context) float64 {
	switch operator {
	case "+":
		return func(ctx *Context) float64 { return a(ctx) + b(ctx) }
	case "-":
		return func(ctx *Context) float64 { return a(ctx) - b(ctx) }
	case "*":
		return func(ctx *Context) float64 { return a(ctx) * b(ctx) }
	case "/":
		return func(ctx *Context) float64 { return a(ctx) / b(ctx) }
	case "%":
		return func(ctx *Context) float64 { return modulo(a(ctx), b(ctx)) }
	}
	return func(ctx *Context) float64 { return geom.Pow(a(ctx), b(ctx)) }
}

// modulo has the sign of its divisor, so that a pattern goes on across zero.
func modulo(a, b float64) float64 {
	rest := math.Mod(a, b)
	if rest != 0 && (rest < 0) != (b < 0) {
		return rest + b
	}
	return rest
}

func vectors(operator string, a, b func(*Context) geom.Vec3) func(*Context) geom.Vec3 {
	switch operator {
	case "+":
		return func(ctx *Context) geom.Vec3 { return a(ctx).Add(b(ctx)) }
	case "-":
		return func(ctx *Context) geom.Vec3 { return a(ctx).Sub(b(ctx)) }
	case "*":
		return func(ctx *Context) geom.Vec3 { return a(ctx).Mul(b(ctx)) }
	case "/":
		return func(ctx *Context) geom.Vec3 {
			p, q := a(ctx), b(ctx)
			return geom.Vec3{X: p.X / q.X, Y: p.Y / q.Y, Z: p.Z / q.Z}
		}
	}
	return nil
}
