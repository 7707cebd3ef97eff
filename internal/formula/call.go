package formula

import (
	"fmt"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
)

// Function is something that an expression can call.
type Function struct {
	// Takes names its arguments for messages, as "group, radius?". A ? marks one
	// that may be left out, and a last "..." any number more.
	Takes string
	// Pure says that its value depends on its arguments alone.
	Pure    bool
	Compile func(*Call) Expr
}

func (f Function) accepts(arguments int) bool {
	listed := strings.Count(f.Takes, ",") + 1
	if strings.HasSuffix(f.Takes, "...") {
		return arguments >= listed-1
	}
	return arguments <= listed && arguments >= listed-strings.Count(f.Takes, "?")
}

// Call is one use of a function, with as many arguments as it takes.
type Call struct {
	Args []Expr

	unit   *unit
	node   *ast.CallNode
	usage  string
	failed bool
}

func (u *unit) function(name string) (Function, bool) {
	if f, ok := u.Scope.Function(name); ok {
		return f, true
	}
	f, ok := functions[name]
	return f, ok
}

func (u *unit) call(n *ast.CallNode) Expr {
	callee, ok := n.Callee.(*ast.IdentifierNode)
	if !ok {
		return u.fail(u.pos(n), "only a function's name can be called")
	}
	f, known := u.function(callee.Value)
	c := &Call{unit: u, node: n, usage: fmt.Sprintf("%s(%s)", callee.Value, f.Takes)}
	for i, argument := range n.Arguments {
		before := u.terms
		e := u.term(argument)
		if u.terms > before+1 {
			e = guarded(e, c.Pos(i), c.role(i))
		}
		c.Args = append(c.Args, e)
	}
	if !known {
		return u.unknown(callee, "function", callee.Value)
	}
	if !f.accepts(len(c.Args)) {
		return u.fail(u.pos(n), "%s cannot take %d arguments", c.usage, len(c.Args))
	}
	e := f.Compile(c)
	switch {
	case c.failed:
		return Unknown() // so that what is made of it is not an error too
	case f.Pure:
		return u.fold(u.pos(n), e, c.Args...)
	}
	return e
}

// Pos returns where an argument is written.
func (c *Call) Pos(i int) diag.Pos { return c.unit.pos(c.node.Arguments[i]) }

// As returns an argument as a type.
func (c *Call) As(i int, want Type) Expr {
	return c.unit.convert(c.Args[i], want, c.Pos(i), c.role(i))
}

func (c *Call) role(i int) string { return fmt.Sprintf("argument %d of %s", i+1, c.usage) }

// Number returns an argument as a number.
func (c *Call) Number(i int) func(*Context) float64 { return c.As(i, Number).Number }

// Vector returns an argument as a vector.
func (c *Call) Vector(i int) func(*Context) geom.Vec3 { return c.As(i, Vector).Vector }

// Fail reports what is wrong with the call.
func (c *Call) Fail(format string, args ...any) Expr {
	c.failed = true
	return c.unit.fail(c.unit.pos(c.node), "%s %s", c.usage, fmt.Sprintf(format, args...))
}
