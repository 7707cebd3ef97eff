package formula

import (
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
)

func (u *unit) name(n *ast.IdentifierNode) Expr {
	if trigger := u.Triggers.Get(n.Value); trigger != nil {
		return u.trigger(trigger, u.pos(n))
	}
	if e, ok := u.Scope.Name(n.Value, u.pos(n)); ok {
		return e
	}
	switch n.Value {
	case "pi":
		return Fixed(Number, Scalar(math.Pi))
	case "nobody":
		return Fixed(Entity, Value{})
	case "True", "TRUE", "False", "FALSE": // as YAML allows
		return Fixed(Bool, Scalar(Truth(n.Value[0] == 'T')))
	}
	if _, ok := u.function(n.Value); ok {
		return u.fail(u.pos(n), "%q is a function, and needs its arguments in ( )", n.Value)
	}
	return u.unknown(n, "name", n.Value)
}

// expansion is a compiled trigger, and how many terms it has when written out.
type expansion struct {
	Expr
	terms int
}

// trigger returns a trigger's expression. It is compiled once, and counted at each use, since each reads it.
func (u *unit) trigger(trigger *doc.Node, at diag.Pos) Expr {
	if slices.Contains(u.expanding, trigger) {
		return u.fail(at, "the trigger %q is defined by way of itself", trigger.Key)
	}
	if known, ok := u.expanded[trigger]; ok {
		if !u.count(known.terms) {
			return Unknown()
		}
		return known.Expr
	}
	outer, before := u.drawer, u.terms
	u.expanding, u.drawer = append(u.expanding, trigger), drawer{node: trigger}
	e := u.node(trigger)
	u.expanding, u.drawer = u.expanding[:len(u.expanding)-1], outer
	u.expanded[trigger] = expansion{e, u.terms - before}
	return e
}

func (u *unit) unknown(n ast.Node, what, name string) Expr {
	known := slices.Concat(u.Scope.Names(), u.Triggers.Keys(), []string{"pi", "nobody"})
	known = slices.AppendSeq(known, maps.Keys(functions))
	switch {
	case name == "event":
		return u.fail(u.pos(n), `an event is read as event.NAME, in actions and in transitions that have "event"`)
	case slices.Contains(known, name):
		return u.fail(u.pos(n), "the %s %q has no meaning here", what, name)
	}
	return u.fail(u.pos(n), "unknown %s %q%s", what, name, u.Report.Suggest(name, known))
}

func (u *unit) member(n *ast.MemberNode) Expr {
	property, ok := n.Property.(*ast.StringNode)
	if !ok {
		return u.fail(u.pos(n), "there is no indexing; a vector's parts are .x, .y and .z")
	}
	name := property.Value
	if owner, ok := n.Node.(*ast.IdentifierNode); ok && !u.hasParts(owner) {
		if e, ok := u.Scope.Name(owner.Value+"."+name, u.pos(property)); ok {
			return e
		}
	}
	owner := u.term(n.Node)
	if part, ok := owner.Parts[name]; ok {
		return part
	}
	switch {
	case owner.Type == Shape && name == "position":
		return u.Scope.Place(owner)
	case owner.Type == Shape:
		return u.axis(u.Scope.Place(owner), property)
	case owner.Type == Vector, owner.Type == Any && slices.Contains([]string{"x", "y", "z"}, name):
		return u.axis(owner, property)
	case owner.Type != Entity && owner.Type != Any:
		return u.fail(u.pos(property), "%v has no %q", owner.Type, name)
	}
	if e, ok := u.Scope.Member(owner, name); ok {
		return e
	}
	if owner.Type == Any {
		return Unknown()
	}
	return u.unknown(property, "name", name)
}

// hasParts reports whether a word is a value with parts of its own, and so no prefix of the scope's, as "event" is.
func (u *unit) hasParts(word *ast.IdentifierNode) bool {
	e, known := u.Scope.Name(word.Value, u.pos(word))
	return known && (e.Type == Vector || e.Type == Entity) || u.Triggers.Get(word.Value) != nil
}

func (u *unit) axis(of Expr, name *ast.StringNode) Expr {
	var axis func(*Context) float64
	switch vector := of.Vector; name.Value {
	case "x":
		axis = func(ctx *Context) float64 { return vector(ctx).X }
	case "y":
		axis = func(ctx *Context) float64 { return vector(ctx).Y }
	case "z":
		axis = func(ctx *Context) float64 { return vector(ctx).Z }
	default:
		return u.fail(u.pos(name), "a vector has x, y and z, but no %q", name.Value)
	}
	return u.fold(u.pos(name), OfNumber(axis), of)
}
