package state

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

// Scope is where an expression stands, which decides what its names mean.
// A user's name hides a built-in one.
type Scope struct {
	World  *World
	Report *diag.Report
	// Groups are those that its entity may belong to. The timeline has none.
	Groups []*Group
	// Triggers are its behaviour's named expressions, or nil.
	Triggers *doc.Node
	// Assumed names stand for anything: a behaviour that is checked alone needs them.
	Assumed []string
	// Event gives the meaning of event.NAME, where there is an event to read.
	Event func(name string, at diag.Pos) formula.Expr
	// Usual makes an entity's settings read as they are apart from its state's.
	Usual bool
	// Uses, if set, is told each name that is looked up.
	Uses func(name string)
}

// Nowhere is where nobody is: infinitely far away.
func Nowhere() geom.Vec3 { return geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)} }

// Compiler returns the compiler of the scope's expressions.
func (s Scope) Compiler() formula.Compiler {
	return formula.Compiler{Report: s.Report, Scope: s, Triggers: s.Triggers, Key: s.World.Key}
}

// Compile returns an expression as a type.
func (s Scope) Compile(n *doc.Node, want formula.Type) formula.Expr {
	return s.Compiler().Compile(n, want)
}

// Variable returns the entity's variable of a name, or else the scene's, or nil.
func (s Scope) Variable(name string) *Variable {
	if v := s.own(name); v != nil {
		return v
	}
	return Find(s.World.Variables, name)
}

func (s Scope) own(name string) *Variable {
	for _, g := range s.Groups {
		if v := Find(g.Variables, name); v != nil {
			return v
		}
	}
	return nil
}

// Name is for formula.Scope, as are the methods that follow.
func (s Scope) Name(name string, at diag.Pos) (formula.Expr, bool) {
	if s.Uses != nil {
		s.Uses(name)
	}
	if v := s.Variable(name); v != nil {
		return v.Read, true
	}
	if shape := s.World.Shape(name); shape != nil {
		return formula.Fixed(formula.Shape, formula.Value{Ref: shape.Ref()}), true
	}
	if g := s.World.Group(name); g != nil {
		return formula.Fixed(formula.Group, formula.Value{Ref: g.Ref()}), true
	}
	if place, ok := s.World.Places[name]; ok {
		return place, true
	}
	if slices.Contains(s.Assumed, name) {
		return formula.Unknown(), true
	}
	if field, ok := strings.CutPrefix(name, "event."); ok && s.Event != nil {
		return s.Event(field, at), true
	}
	e, ok := s.Own(name)
	if !ok && doc.IsName(name) && s.uncertain() {
		return formula.Unknown(), true
	}
	if !ok && slices.ContainsFunc(s.Groups, func(g *Group) bool { return g.Cargo != nil && Find(g.Cargo.Variables, name) != nil }) {
		s.Report.Errorf(at, "%q is a variable of each fragment, but this is read for chunks too, which have none", name)
		return formula.Unknown(), true
	}
	return e, ok
}

func (s Scope) uncertain() bool {
	return slices.ContainsFunc(s.Groups, func(g *Group) bool { return g.Uncertain })
}

func (s Scope) word(name string) (formula.Expr, bool) {
	var of []ecs.ID
	var meanings []formula.Expr
	for _, word := range s.World.Words.names[name] {
		if word.Of == 0 || slices.ContainsFunc(s.Groups, func(g *Group) bool { return g.Has(word.Of) }) {
			of, meanings = append(of, word.Of), append(meanings, word.Read(s))
		}
	}
	switch len(meanings) {
	case 0:
		return formula.Expr{}, false
	case 1:
		return meanings[0], true
	}
	return formula.Stored(meanings[0].Type, func(ctx *formula.Context) formula.Value {
		for i, component := range slices.Backward(of) { // a later meaning is the more particular
			if ctx.Table != nil && ctx.Table.Has(component) {
				return meanings[i].Value(ctx)
			}
		}
		return formula.Value{}
	}), true
}

// Own returns a name that an entity has for itself: a variable, the paint under it, or a built-in one.
func (s Scope) Own(name string) (formula.Expr, bool) {
	if v := s.own(name); v != nil {
		return v.Read, true
	}
	if e, ok := s.paint(name); ok {
		return e, true
	}
	return s.word(name)
}

func (s Scope) Member(entity formula.Expr, name string) (formula.Expr, bool) {
	w := s.World
	s.Groups = w.Groups
	if entity.Among != 0 {
		s.Groups = []*Group{w.GroupOf(entity.Among)}
	}
	e, ok := s.Own(name)
	for _, g := range s.Groups {
		if v := Find(g.Variables, name); v != nil && storedAs(v.Read.Type) != storedAs(e.Type) {
			s.Report.Errorf(g.Pos, "%s has %v for %q and another group has %v, so it cannot be read from an entity that may be of either",
				g.Name, v.Read.Type, name, e.Type)
		} else if v != nil && v.Read.Type == formula.Number {
			e = v.Read // a truth is a number too
		}
	}
	if len(s.Assumed) > 0 && entity.Among == 0 || s.uncertain() {
		e.Choices = nil // the groups that it may belong to are not here to ask
		if !ok {
			return formula.Unknown(), true
		}
	}
	e.Constant, e.Numbers, e.Sift = false, nil, nil
	e.Number, e.Bool, e.Ref = ofOther(w, entity.Ref, e.Number), ofOther(w, entity.Ref, e.Bool), ofOther(w, entity.Ref, e.Ref)
	e.Vector, e.Rotation = ofOther(w, entity.Ref, e.Vector), ofOther(w, entity.Ref, e.Rotation)
	return e, ok
}

// ofOther reads a name with the context turned to another entity.
func ofOther[T any](w *World, other func(*formula.Context) uint64, read func(*formula.Context) T) func(*formula.Context) T {
	return func(ctx *formula.Context) T {
		table, row := ctx.Table, ctx.Row
		ctx.Table, ctx.Row = w.Locate(ecs.Entity(other(ctx)))
		value := read(ctx)
		ctx.Table, ctx.Row = table, row
		return value
	}
}

func (s Scope) Function(name string) (formula.Function, bool) {
	if of, ok := s.World.Words.functions[name]; ok {
		return of(s), true
	}
	if slices.Contains(s.Assumed, name) {
		return formula.Function{Takes: "...", Compile: func(*formula.Call) formula.Expr { return formula.Unknown() }}, true
	}
	return formula.Function{}, false
}

func (s Scope) Place(thing formula.Expr) formula.Expr {
	w, ref := s.World, thing.Ref
	if thing.Type == formula.Entity {
		return formula.OfVector(func(ctx *formula.Context) geom.Vec3 { return w.PositionIn(w.Locate(ecs.Entity(ref(ctx)))) })
	}
	return formula.OfVector(func(ctx *formula.Context) geom.Vec3 {
		if i := ref(ctx) - 1; i < uint64(len(w.Shapes)) {
			return w.Shapes[i].Centre()
		}
		return Nowhere()
	})
}

func (s Scope) Literal(n *doc.Node) (formula.Expr, bool) {
	if s.World.InPlace != nil {
		if shape := s.World.InPlace(n); shape != nil {
			return formula.Fixed(formula.Shape, formula.Value{Ref: shape.Ref()}), true
		}
	}
	return formula.Expr{}, false
}

func (s Scope) Intern(name string) uint64 { return s.World.Intern(name) }

func (s Scope) Names() []string {
	w := s.World
	names := slices.Concat(s.Assumed, w.GroupNames(), w.ShapeNames(), s.VariableNames(), s.paintNames(), []string{"event"})
	names = slices.AppendSeq(names, maps.Keys(w.Places))
	return slices.AppendSeq(slices.AppendSeq(names, maps.Keys(w.Words.names)), maps.Keys(w.Words.functions))
}

// VariableNames lists the variables that can be set here.
func (s Scope) VariableNames() (names []string) {
	for _, v := range s.World.Variables {
		names = append(names, v.Name)
	}
	for _, g := range s.Groups {
		for _, v := range g.Variables {
			names = append(names, v.Name)
		}
	}
	return names
}

// PositionIn returns the position in a row, or Nowhere.
func (w *World) PositionIn(t *ecs.Table, row int) geom.Vec3 {
	if p := w.Position.At(t, row); p != nil {
		return *p
	}
	return Nowhere()
}
