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
	if operand.Type == Any {
		return vague("-", Unknown(), operand)
	}
	if vector := operand.Vector; operand.Type == Vector {
		return u.fold(u.pos(n), OfVector(func(ctx *Context) geom.Vec3 { return geom.Vec3{}.Sub(vector(ctx)) }), operand)
	}
	number := u.convert(operand, Number, u.pos(n.Node), `what follows "-"`).Number
	// Subtracting from zero never makes -0.
	return u.fold(u.pos(n), OfNumber(func(ctx *Context) float64 { return 0 - number(ctx) }), operand)
}

func (u *unit) binary(n *ast.BinaryNode) Expr {
	if rest := u.withoutNot(n); rest != nil {
		return u.not(n, u.as(rest, Bool, `what follows "not"`))
	}
	switch n.Operator {
	case "and", "&&", "or", "||":
		return u.logic(n)
	case "==", "!=", "<", "<=", ">", ">=":
		return u.comparison(n)
	case "..":
		return u.between(n)
	case "+", "-", "*", "/", "%", "^", "**":
		return u.arithmetic(n)
	}
	return u.fail(u.pos(n), "there is no operator %q", n.Operator)
}

func (u *unit) arithmetic(n *ast.BinaryNode) Expr {
	left, right := u.term(n.Left), u.term(n.Right)
	role := "each side of " + n.Operator
	number := func(e Expr, at ast.Node) Expr { return u.convert(e, Number, u.pos(at), role) }
	switch {
	case spatial(left) || spatial(right):
		return u.vectorArithmetic(n, left, right, role)
	case !mayBeVector(n.Operator, left, right):
		a, b := number(left, n.Left), number(right, n.Right)
		return u.fold(u.pos(n), OfNumber(numbers(n.Operator, a.Number, b.Number)), a, b)
	case left.Type != Any:
		left = number(left, n.Left)
	case right.Type != Any:
		right = number(right, n.Right)
	}
	return vague(n.Operator, left, right)
}

func (u *unit) vectorArithmetic(n *ast.BinaryNode, left, right Expr, role string) Expr {
	// A number may scale a vector, but not be added to one.
	scales := n.Operator == "*" || n.Operator == "/"
	side := func(e Expr, at ast.Node) Expr {
		if spatial(e) || !scales {
			return u.convert(e, Vector, u.pos(at), role)
		}
		e = u.convert(e, Number, u.pos(at), role)
		number := e.Number
		return u.fold(u.pos(at), OfVector(func(ctx *Context) geom.Vec3 { return splat(number(ctx)) }), e)
	}
	a, b := side(left, n.Left), side(right, n.Right)
	if result := vectors(n.Operator, a.Vector, b.Vector); result != nil {
		return u.fold(u.pos(n), OfVector(result), a, b)
	}
	return u.fail(u.pos(n), "%s is for numbers, not vectors", n.Operator)
}

func spatial(e Expr) bool { return e.Type == Vector || e.Type == Entity || e.Type == Shape }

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
		return func(ctx *Context) geom.Vec3 { return quotient(a(ctx), b(ctx)) }
	}
	return nil
}

func quotient(a, b geom.Vec3) geom.Vec3 { return geom.Vec3{X: a.X / b.X, Y: a.Y / b.Y, Z: a.Z / b.Z} }

func splat(x float64) geom.Vec3 { return geom.Vec3{X: x, Y: x, Z: x} }
