package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// negated returns what a "not" applies to, or nil for any other node.
func negated(n ast.Node) ast.Node {
	if unary, ok := n.(*ast.UnaryNode); ok && (unary.Operator == "not" || unary.Operator == "!") {
		return unary.Node
	}
	return nil
}

// withoutNot returns the "a + 1 < b" of "not a + 1 < b", to all of which people
// mean the "not" to apply, though the parser gives it only the a. It returns nil
// if n is no such thing, or if brackets say what is meant.
func (u *unit) withoutNot(n *ast.BinaryNode) ast.Node {
	chain := n.Location() == n.Right.Location() // the parser's own "and", in a < b < c
	if logical(n.Operator) && !chain {
		return nil
	}
	rest := *n
	last := &rest
	for left, ok := last.Left.(*ast.BinaryNode); ok; left, ok = last.Left.(*ast.BinaryNode) {
		copied := *left
		last.Left = &copied
		last = &copied
	}
	operand := negated(last.Left)
	if operand == nil || u.src.closes(last.Left, n) {
		return nil
	}
	last.Left = operand
	return &rest
}

func logical(operator string) bool {
	return slices.Contains([]string{"and", "&&", "or", "||"}, operator)
}

func (u *unit) not(n ast.Node, operand Expr) Expr {
	holds, sift := operand.Bool, operand.Sieve()
	e := OfBool(func(ctx *Context) bool { return !holds(ctx) })
	e.Sift = func(b *Block, among Rows) Rows { return among &^ sift(b, among) }
	return u.fold(u.pos(n), e, operand)
}

func (u *unit) logic(n *ast.BinaryNode) Expr {
	role := "each side of " + n.Operator
	left, right := u.as(n.Left, Bool, role), u.as(n.Right, Bool, role)
	if n.Operator == "and" || n.Operator == "&&" {
		return u.fold(u.pos(n), both(left, right), left, right)
	}
	return u.fold(u.pos(n), oneOrBoth(left, right), left, right)
}

func both(left, right Expr) Expr {
	first, second, siftFirst, siftSecond := left.Bool, right.Bool, left.Sieve(), right.Sieve()
	e := OfBool(func(ctx *Context) bool { return first(ctx) && second(ctx) })
	e.Sift = func(b *Block, among Rows) Rows { return siftSecond(b, siftFirst(b, among)) }
	return e
}

func oneOrBoth(left, right Expr) Expr {
	first, second, siftFirst, siftSecond := left.Bool, right.Bool, left.Sieve(), right.Sieve()
	e := OfBool(func(ctx *Context) bool { return first(ctx) || second(ctx) })
	e.Sift = func(b *Block, among Rows) Rows {
		held := siftFirst(b, among)
		return held | siftSecond(b, among&^held)
	}
	return e
}

func (u *unit) comparison(n *ast.BinaryNode) Expr {
	left := u.term(n.Left)
	if word, ok := n.Right.(*ast.IdentifierNode); ok && slices.Contains(left.Choices, word.Value) && !u.holdsName(word) {
		return u.fail(u.pos(word), "a state's name needs quotes here, as in '%s'", word.Value)
	}
	right := u.term(n.Right)
	common := Number
	if n.Operator == "==" || n.Operator == "!=" {
		common = commonType(left, right)
	}
	role := "each side of " + n.Operator
	a, b := u.convert(left, common, u.pos(n.Left), role), u.convert(right, common, u.pos(n.Right), role)
	if common == Number {
		pos := u.pos(n)
		return u.fold(pos, compare(n.Operator, a, b, &pos), a, b)
	}
	u.checkChoice(a, b, n.Right)
	u.checkChoice(b, a, n.Left)
	same := n.Operator == "=="
	holds := func(ctx *Context) bool { return (a.Ref(ctx) == b.Ref(ctx)) == same }
	if common < Entity {
		a, b := guarded(a, u.pos(n.Left), role), guarded(b, u.pos(n.Right), role)
		holds = func(ctx *Context) bool { return (a.Value(ctx) == b.Value(ctx)) == same }
	}
	return u.fold(u.pos(n), OfBool(holds), a, b)
}

// holdsName reports whether a word may stand for a 'name', as a variable or a trigger can.
func (u *unit) holdsName(word *ast.IdentifierNode) bool {
	e, known := u.Scope.Name(word.Value, u.pos(word))
	return known && (e.Type == Name || e.Type == Any) || u.Triggers.Get(word.Value) != nil
}

// commonType is the type in which two values are compared, or chosen between.
func commonType(a, b Expr) Type {
	switch {
	case a.Type == Any && b.Type == Any:
		return Number
	case a.Type == Any,
		a.Type == Bool && b.Type == Number,
		a.Type == Entity && b.Type == Shape,
		spatial(a) && b.Type == Vector:
		return b.Type
	}
	return a.Type
}

// checkChoice catches the slip in state == 'wlak'.
func (u *unit) checkChoice(varying, literal Expr, at ast.Node) {
	if varying.Constant || !literal.Constant || varying.Choices == nil || len(literal.Choices) != 1 {
		return
	}
	if name := literal.Choices[0]; !slices.Contains(varying.Choices, name) {
		u.Report.Errorf(u.pos(at), "this is never '%s'%s", name, u.Report.Suggest(name, varying.Choices))
	}
}

func (u *unit) conditional(n *ast.ConditionalNode) Expr {
	condition := u.as(n.Cond, Bool, `what comes before "?"`)
	yes, no := u.term(n.Exp1), u.term(n.Exp2)
	if yes.Type != Any || no.Type != Any {
		common, role := commonType(yes, no), `each choice after "?"`
		yes, no = u.convert(yes, common, u.pos(n.Exp1), role), u.convert(no, common, u.pos(n.Exp2), role)
	}
	holds := condition.Bool
	return u.fold(u.pos(n), Expr{
		Type:     yes.Type,
		Number:   either(holds, yes.Number, no.Number),
		Bool:     either(holds, yes.Bool, no.Bool),
		Vector:   either(holds, yes.Vector, no.Vector),
		Rotation: either(holds, yes.Rotation, no.Rotation),
		Ref:      either(holds, yes.Ref, no.Ref),
	}, condition, yes, no)
}

func either[T any](holds func(*Context) bool, yes, no func(*Context) T) func(*Context) T {
	return func(ctx *Context) T {
		if holds(ctx) {
			return yes(ctx)
		}
		return no(ctx)
	}
}
