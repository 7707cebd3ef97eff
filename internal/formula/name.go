package formula

import (
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
)

func (u *unit) name(n *ast.IdentifierNode) Expr {
	if trigger := u.Triggers.Get(n.Value); trigger != nil {
		if slices.Contains(u.expanding, trigger) {
			return u.fail(u.pos(n), "the trigger %q is defined by way of itself", n.Value)
		}
		u.expanding = append(u.expanding, trigger)
		defer func() { u.expanding = u.expanding[:len(u.expanding)-1] }()
		return u.node(trigger)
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

func (u *unit) unknown(n ast.Node, what, name string) Expr {
	known := slices.Concat(u.Scope.Names(), u.Triggers.Keys(), slices.Collect(maps.Keys(functions)), []string{"pi", "nobody"})
	if slices.Contains(known, name) {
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
	if owner, ok := n.Node.(*ast.IdentifierNode); ok {
		if e, ok := u.Scope.Name(owner.Value+"."+name, u.pos(property)); ok {
			return e
		}
	}
	owner := u.term(n.Node)
	switch owner.Type {
	case Entity:
		if e, ok := u.Scope.Member(owner, name); ok {
			return e
		}
		return u.unknown(property, "name", name)
	case Any:
		if e, ok := u.Scope.Member(owner, name); ok && !slices.Contains([]string{"x", "y", "z"}, name) {
			return e
		} else if !ok {
			return Unknown()
		}
	case Shape:
		if owner = u.Scope.Place(owner); name == "position" {
			return owner
		}
	case Vector:
	default:
		return u.fail(u.pos(property), "%v has no %q", owner.Type, name)
	}
	var axis func(*Context) float64
	switch vector := owner.Vector; name {
	case "x":
		axis = func(ctx *Context) float64 { return vector(ctx).X }
	case "y":
		axis = func(ctx *Context) float64 { return vector(ctx).Y }
	case "z":
		axis = func(ctx *Context) float64 { return vector(ctx).Z }
	default:
		return u.fail(u.pos(property), "a vector has x, y and z, but no %q", name)
	}
	return u.fold(u.pos(n), OfNumber(axis), owner)
}
