package worlds

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// param is a field of the struct in which a host's code takes its arguments.
type param struct {
	key       string
	of        formula.Type
	offset    uintptr
	otherwise string // its default, or "" if it must be given
}

type params []param

// argument is a param with the expression that one use gives it.
type argument struct {
	formula.Expr
	*param
}

func paramsOf[Args any](h *Host, name string) (all params, ok bool) {
	h.building()
	t := reflect.TypeFor[Args]()
	if t.Kind() != reflect.Struct {
		h.errorf("%s must take its arguments in a struct, not a %v", name, t)
		return nil, false
	}
	for f := range t.Fields() {
		of, known := valueTypes[f.Type]
		if !known {
			h.errorf("the argument %s of %s must be a float64, bool, geom.Vec3, geom.Quat or ecs.Entity, not %v", f.Name, name, f.Type)
			return nil, false
		}
		all = append(all, param{snakeCase(f.Name), of, f.Offset, f.Tag.Get("default")})
	}
	return all, true
}

func snakeCase(name string) string {
	var key []rune
	last := 'A'
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(last) {
			key = append(key, '_')
		}
		key, last = append(key, unicode.ToLower(r)), r
	}
	return string(key)
}

func (ps params) keys() (keys []string) {
	for _, p := range ps {
		keys = append(keys, p.key)
	}
	return keys
}

// String returns them as formula.Function.Takes.
func (ps params) String() string {
	keys := ps.keys()
	for i := len(ps) - 1; i >= 0 && ps[i].otherwise != ""; i-- {
		keys[i] += "?"
	}
	return strings.Join(keys, ", ")
}

func (ps params) ofCall(c *formula.Call, scope state.Scope) (args []argument) {
	for i, p := range ps {
		if i < len(c.Args) {
			args = append(args, argument{c.As(i, p.of), &ps[i]})
		} else {
			args = append(args, argument{scope.Compile(new(doc.Node).Stand(p.key, p.otherwise), p.of), &ps[i]})
		}
	}
	return args
}

// ofNode compiles the keys of an action or a force. It may have others, which are not the host's.
func (ps params) ofNode(n *doc.Node, scope state.Scope, others ...string) (args []argument) {
	short, known, misspelt := n.Kind == doc.Scalar || n.Kind == doc.List, append(ps.keys(), others...), false
	if short && len(ps) == 0 {
		scope.Report.Errorf(n.Pos, "%s takes no value", n.Key)
	}
	for _, key := range n.Keys() {
		if !slices.Contains(known, key) {
			misspelt = true
			scope.Report.Errorf(n.Get(key).KeyPos, "unknown key %q%s", key, scope.Report.Suggest(key, known))
		}
	}
	for i, p := range ps {
		value := n.Get(p.key)
		switch {
		case short && i == 0:
			value = n
		case value != nil:
		case p.otherwise != "":
			value = n.Stand(p.key, p.otherwise)
		default:
			if !misspelt { // or the key that is missing may be that one
				scope.Report.Errorf(n.KeyPos, "%s needs %q", n.Key, p.key)
			}
			continue
		}
		args = append(args, argument{scope.Compile(value, p.of), &ps[i]})
	}
	return args
}

// gather reads the arguments. Writing by offset keeps the struct off the heap.
func gather[Args any](args []argument, ctx *formula.Context) (values Args) {
	for i := range args {
		switch a, field := &args[i], unsafe.Add(unsafe.Pointer(&values), args[i].offset); a.of {
		case formula.Number:
			*(*float64)(field) = a.Number(ctx)
		case formula.Bool:
			*(*bool)(field) = a.Bool(ctx)
		case formula.Vector:
			*(*geom.Vec3)(field) = a.Vector(ctx)
		case formula.Rotation:
			*(*geom.Quat)(field) = a.Rotation(ctx)
		case formula.Entity:
			*(*uint64)(field) = a.Ref(ctx)
		}
	}
	return values
}
