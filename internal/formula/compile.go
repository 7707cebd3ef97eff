package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/random"
)

// Compiler compiles the expressions of one scope. What is wrong goes to the
// report, and yields an expression that is harmless to use.
type Compiler struct {
	Report *diag.Report
	Scope  Scope
	// Triggers is a map of names for expressions, or nil. They hide the scope's.
	Triggers *doc.Node
	// Key returns the start of every random draw for the context's entity.
	Key func(*Context) random.Key
}

// Compile returns a node's expression as a type, or as it is for Any.
func (c Compiler) Compile(n *doc.Node, want Type) Expr {
	u := &unit{Compiler: c, root: n, drawer: drawer{node: n}, expanded: map[*doc.Node]expansion{}}
	e := u.convert(u.node(n), want, n.Pos, n.Label())
	if u.terms <= 1 {
		return e // a name alone is never NaN
	}
	return guarded(e, n.Pos, n.Label())
}

// Number compiles a number.
func (c Compiler) Number(n *doc.Node) func(*Context) float64 { return c.Compile(n, Number).Number }

// Bool compiles a condition.
func (c Compiler) Bool(n *doc.Node) func(*Context) bool { return c.Compile(n, Bool).Bool }

// Vector compiles a vector. An entity or a shape stands for its position.
func (c Compiler) Vector(n *doc.Node) func(*Context) geom.Vec3 { return c.Compile(n, Vector).Vector }

// unit is one expression while it is compiled.
type unit struct {
	Compiler
	root      *doc.Node
	src       *source
	expanding []*doc.Node // the triggers that are being written out
	expanded  map[*doc.Node]expansion
	terms     int
	drawer
}

func (u *unit) fail(pos diag.Pos, format string, args ...any) Expr {
	u.Report.Errorf(pos, format, args...)
	return Unknown()
}

func (u *unit) pos(n ast.Node) diag.Pos { return u.src.pos(n.Location().From) }

func (u *unit) node(n *doc.Node) Expr {
	if x, ok := n.Number(); ok {
		return Fixed(Number, Scalar(x))
	}
	if e, ok := u.Scope.Literal(n); ok {
		return e
	}
	switch {
	case n.Kind == doc.List && len(n.Items) == 3:
		var axes [3]Expr
		for i, item := range n.Items {
			axes[i] = u.convert(u.node(item), Number, item.Pos, "an axis")
		}
		u.terms++
		return u.fold(n.Pos, vectorOf(axes), axes[:]...)
	case n.Kind == doc.List:
		return u.fail(n.Pos, "a vector is [x, y, z], not %s", n.Shown())
	case n.Kind != doc.Scalar:
		return u.fail(n.Pos, "%s must be a value or an expression, not %s", n.Label(), n.Shown())
	}
	tree, src := parse(u.Report, n)
	if tree == nil {
		return Unknown()
	}
	outer := u.src
	defer func() { u.src = outer }()
	u.src = src
	return u.term(tree)
}

// count adds some terms, and reports whether the expression is still within their limit.
func (u *unit) count(terms int) bool {
	u.terms = min(u.terms+terms, MaxTerms+1)
	if u.terms > MaxTerms {
		u.fail(u.root.Pos, "%s has more than the limit of %d terms, with its triggers written out", u.root.Label(), MaxTerms)
	}
	return u.terms <= MaxTerms
}

func (u *unit) term(n ast.Node) Expr {
	if !u.count(1) {
		return Unknown()
	}
	switch n := n.(type) {
	case *ast.IntegerNode:
		return Fixed(Number, Scalar(float64(n.Value)))
	case *ast.FloatNode:
		return Fixed(Number, Scalar(n.Value))
	case *ast.BoolNode:
		return Fixed(Bool, Scalar(Truth(n.Value)))
	case *ast.StringNode:
		e := Fixed(Name, Value{Ref: u.Scope.Intern(n.Value)})
		e.Choices = []string{n.Value}
		return e
	case *ast.IdentifierNode:
		return u.name(n)
	case *ast.MemberNode:
		return u.member(n)
	case *ast.ArrayNode:
		if len(n.Nodes) != 3 {
			return u.fail(u.pos(n), "a vector is [x, y, z], not a list of %d", len(n.Nodes))
		}
		var axes [3]Expr
		for i, axis := range n.Nodes {
			axes[i] = u.as(axis, Number, "an axis")
		}
		return u.fold(u.pos(n), vectorOf(axes), axes[:]...)
	case *ast.UnaryNode:
		return u.unary(n)
	case *ast.BinaryNode:
		return u.binary(n)
	case *ast.ConditionalNode:
		return u.conditional(n)
	case *ast.CallNode:
		return u.call(n)
	}
	return u.fail(u.pos(n), "expressions have only values, names, arithmetic, comparisons, logic and functions")
}

func vectorOf(axes [3]Expr) Expr {
	x, y, z := axes[0].Number, axes[1].Number, axes[2].Number
	return OfVector(func(ctx *Context) geom.Vec3 { return geom.Vec3{X: x(ctx), Y: y(ctx), Z: z(ctx)} })
}

func (u *unit) as(n ast.Node, want Type, role string) Expr {
	return u.convert(u.term(n), want, u.pos(n), role)
}

// convert gives e a wanted type, where that has one meaning.
func (u *unit) convert(e Expr, want Type, pos diag.Pos, role string) Expr {
	switch holds, ref := e.Bool, e.Ref; {
	case want == Any || e.Type == want:
		return e
	case e.Type == Any:
		e.Type = want
		return e
	case want == Number && e.Type == Bool:
		return u.fold(pos, OfNumber(func(ctx *Context) float64 { return Truth(holds(ctx)) }), e)
	case want == Bool && e.Type == Number:
		return u.fold(pos, compare("!=", e, Fixed(Number, Value{}), &pos), e)
	case want == Bool && e.Type == Entity:
		return OfBool(func(ctx *Context) bool { return ref(ctx) != 0 })
	case want == Vector && (e.Type == Entity || e.Type == Shape):
		return u.Scope.Place(e)
	case want == Shape && e.Type == Entity && e.Constant: // nobody
		return Fixed(Shape, Value{})
	}
	e = u.fail(pos, "%s must be %v, not %v", role, want, e.Type)
	e.Type = want
	return e
}

// fold works e out at once if all that it depends on is constant.
func (u *unit) fold(pos diag.Pos, e Expr, operands ...Expr) Expr {
	if e.Type == Any || slices.ContainsFunc(operands, func(o Expr) bool { return !o.Constant }) {
		return e
	}
	v := e.Value(&Context{Fault: func(_ *Context, at diag.Pos, cause string) { u.Report.Errorf(at, "%s", cause) }})
	if v.Numbers != v.Numbers {
		u.Report.Errorf(pos, "this is NaN (not a number)")
		v = Value{}
	}
	return Fixed(e.Type, v)
}
