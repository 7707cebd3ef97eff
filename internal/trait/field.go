package trait

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Field is a knob whose values are expressions that are read every tick.
type Field struct {
	Scope state.Scope
	Path  string

	of      formula.Type
	values  []func(*formula.Context) geom.Vec3 // a number is in X
	turn    *turn
	key     random.Key
	written bool // the scene gives it a value
}

// NewField returns a field of vectors that begins as a node says, or at zero for nil.
func NewField(scope state.Scope, path string, first *doc.Node) *Field {
	return newField(formula.Vector, scope, path, first)
}

// NewNumberField is NewField for numbers.
func NewNumberField(scope state.Scope, path string, first *doc.Node) *Field {
	return newField(formula.Number, scope, path, first)
}

func newField(of formula.Type, scope state.Scope, path string, first *doc.Node) *Field {
	f := &Field{Scope: scope, Path: path, of: of, key: random.Named(path), written: first != nil}
	f.add(first)
	return f
}

func (f *Field) add(value *doc.Node) {
	e := formula.Fixed(f.of, formula.Value{})
	if value != nil {
		e = f.Scope.Compile(value, f.of)
	}
	if f.of == formula.Number {
		e.Vector = func(ctx *formula.Context) geom.Vec3 { return geom.Vec3{X: e.Number(ctx)} }
	}
	f.values = append(f.values, e.Vector)
}

// Number is Read for a field of numbers.
func (f *Field) Number(ctx *formula.Context) float64 { return f.Read(ctx).X }

// Configured reports whether anything ever turns it.
func (f *Field) Configured() bool { return f.turn != nil }

// Begun reports whether it has been given a value: in the scene, or by now in the run.
func (f *Field) Begun() bool { return f.written || f.turn != nil && f.turn.To != 0 }

// Read returns its value for the context's entity.
func (f *Field) Read(ctx *formula.Context) geom.Vec3 {
	if f.turn == nil {
		return f.value(fromHost, ctx)
	}
	v := f.value(f.turn.To, ctx)
	if share := f.turn.share(f.Scope.World.Clock.Tick + 1); share < 1 {
		return f.value(f.turn.From, ctx).Lerp(v, share)
	}
	return v
}

// value reads one of its values. Until the host has given one, that is the first.
func (f *Field) value(i int32, ctx *formula.Context) geom.Vec3 {
	if i == fromHost {
		if gift := f.Scope.World.GiftOf(f.key); gift != nil && gift.Gliding {
			return valueOf(gift, f.Scope.World, f.values[gift.From](ctx)).Vector()
		} else if gift != nil {
			return gift.Value.Vector()
		}
	}
	return f.values[max(i, 0)](ctx)
}

// Type is for Knob, as are the methods that follow.
func (f *Field) Type() formula.Type { return f.of }

func (f *Field) Prepare(value *doc.Node, ticks int64) func(*formula.Context) {
	w, to := f.Scope.World, len(f.values)
	if f.turn == nil {
		f.turn = ecs.NewResource[turn](w.World, "turn of "+f.Path)
	}
	f.add(value)
	return func(*formula.Context) { f.turn.begin(to, w.Clock.Tick, ticks) }
}

// Advance has nothing to do, since Read mixes the values.
func (f *Field) Advance() {}
