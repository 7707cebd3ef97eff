package trait

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Kind is Settings of any component.
type Kind interface {
	// AddTo gives a group the settings, after its variables, from its definition. It returns them.
	AddTo(set *Set, def *doc.Node) []*Trait
	// Override returns a parent state's overrides, with those of a child's definition in their place.
	Override(parent Overrides, def *doc.Node, scope state.Scope) Overrides
	// Follow keeps the settings of a group's members those of their states.
	Follow(g *state.Group, byState []Overrides)
}

// Settings is the keys that fill in a component of numbers and switches.
type Settings[T any] struct {
	world    *state.World
	list     []setting
	defaults T
	resolve  func(T) T // works out the limits that are automatic

	present ecs.Component[T]
	usual   ecs.Component[T] // apart from its state's; only groups whose states have some keep it

	sweep     *state.Sweep
	overrides map[*state.Group][]Overrides
	applyAll  func()
}

// setting is one field of the component.
type setting struct {
	key         string
	kind        formula.Type
	offset      uintptr
	least, most float64
}

func newSettings[Keys, T any](w *state.World, present ecs.Component[T], defaults T) *Settings[T] {
	component := reflect.TypeFor[T]()
	s := &Settings[T]{
		world: w, defaults: defaults, present: present, usual: ecs.Register[T](w.World, "usual "+component.Name()),
		sweep: w.NewSweep(), overrides: map[*state.Group][]Overrides{},
	}
	s.applyAll = s.sweep.Job(s.applySpan)
	for _, key := range flatten(reflect.TypeFor[Keys]()) {
		field, _ := component.FieldByName(key.Name)
		one := setting{key: key.Key, kind: formula.Number, offset: field.Offset}
		if field.Type.Kind() == reflect.Bool {
			one.kind = formula.Bool
		}
		one.least, _ = strconv.ParseFloat(key.Tag.Get("min"), 64) // or 0
		one.most, _ = strconv.ParseFloat(key.Tag.Get("max"), 64)
		s.list = append(s.list, one)
		w.Words.Name(one.key, state.Word{Of: present.ID(), Read: func(scope state.Scope) formula.Expr { return s.reader(one, scope.Usual) }})
	}
	return s
}

// flatten lists a definition's keys. One within another has both their names: "break.stress" is the field BreakStress.
func flatten(keys reflect.Type) (all []doc.Field) {
	for _, key := range doc.FieldsOf(keys) {
		if key.Type == reflect.TypeFor[*doc.Node]() {
			all = append(all, key)
			continue
		}
		for _, inner := range flatten(key.Type.Elem()) {
			inner.Key, inner.Name = key.Key+"."+inner.Key, key.Name+inner.Name
			all = append(all, inner)
		}
	}
	return all
}

// Written returns the value that a definition gives a setting, or nil.
func Written(def *doc.Node, key string) *doc.Node {
	for part := range strings.SplitSeq(key, ".") {
		def = def.Get(part)
	}
	return def
}

func (s *Settings[T]) get(from *T, one *setting) float64 {
	field := unsafe.Add(unsafe.Pointer(from), one.offset)
	if one.kind == formula.Bool {
		return formula.Truth(*(*bool)(field))
	}
	if x := *(*float64)(field); x >= 0 {
		return x
	}
	resolved := s.resolve(*from)
	return *(*float64)(unsafe.Add(unsafe.Pointer(&resolved), one.offset))
}

func (s *Settings[T]) put(into *T, one *setting, x float64) {
	if field := unsafe.Add(unsafe.Pointer(into), one.offset); one.kind == formula.Bool {
		*(*bool)(field) = x != 0
	} else {
		*(*float64)(field) = x
	}
}

func (s *Settings[T]) reader(one setting, usual bool) formula.Expr {
	number := func(ctx *formula.Context) float64 {
		from := s.present.At(ctx.Table, ctx.Row)
		if from == nil {
			return 0
		}
		if usual && ctx.Table.Has(s.usual.ID()) {
			from = s.usual.At(ctx.Table, ctx.Row)
		}
		return s.get(from, &one)
	}
	return formula.Expr{Type: one.kind, Number: number, Bool: func(ctx *formula.Context) bool { return number(ctx) != 0 }}
}

// AddTo is for Kind.
func (s *Settings[T]) AddTo(set *Set, def *doc.Node) (added []*Trait) {
	// change makes a change to both copies of the context's entity's settings.
	change := func(ctx *formula.Context, one *setting, x float64) {
		set.group.Retuned = true
		for _, c := range [...]ecs.Component[T]{s.present, s.usual} {
			switch into := c.At(ctx.Table, ctx.Row); {
			case into == nil:
			case one == nil:
				*into = s.defaults
			default:
				s.put(into, one, x)
			}
		}
	}
	set.settings = append(set.settings, s)
	set.reset = func(ctx *formula.Context) { change(ctx, nil, 0) }
	for _, one := range s.list {
		write := func(ctx *formula.Context, v formula.Value) { change(ctx, &one, v.Number()) }
		added = append(added, &Trait{
			Variable: &state.Variable{Name: one.key, Read: s.reader(one, true), Write: write},
			set:      set, first: Written(def, one.key), limits: Limits{one.least, one.most},
			check: func(e formula.Expr, n *doc.Node) formula.Expr { return one.checked(e, n, set.scope) },
		})
	}
	set.traits = append(set.traits, added...)
	return added
}

// checked keeps a setting in its range. Where that begins at 0, a value that is
// worked out below it is taken as 0: the tail of normal(1.34, 0.26) is no mistake.
func (one setting) checked(e formula.Expr, n *doc.Node, scope state.Scope) formula.Expr {
	if one.kind == formula.Bool {
		return e
	}
	read, complaint := e.Number, func(x float64) string {
		return fmt.Sprintf("%s must be from %g to %g, not %g", one.key, one.least, one.most, x)
	}
	// A range is judged by its ends, or a rare draw would stop the run.
	switch least, most, known := e.Bounds(); {
	case known && most > one.most:
		scope.Report.Errorf(n.Pos, "%s", complaint(most))
	case known && least < one.least && (e.Constant || one.least > 0):
		scope.Report.Errorf(n.Pos, "%s", complaint(least))
	}
	if e.Constant {
		return e
	}
	return formula.OfNumber(func(ctx *formula.Context) float64 {
		x := read(ctx)
		if x > one.most || x < one.least && (one.least > 0 || math.IsInf(x, -1)) {
			ctx.Fault(ctx, n.Pos, complaint(x))
		}
		return geom.Clamp(x, one.least, one.most)
	})
}
