package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// AddName lets expressions read a name, as they do "speed". Read is given entity 0 where there is none, as in the timeline.
// It is called from many goroutines at once, so it may read components and resources, and must change nothing.
func AddName[T Value](h *Host, name string, read func(ecs.Entity) T) {
	if h.claim("name", name, read == nil) {
		e := h.state.Living(expressionOf(name, func(ctx *formula.Context) T { return read(state.Self(ctx)) }))
		h.state.Words.Forget(name)
		h.state.Words.Name(name, state.Plain(0, e))
	}
}

// AddFunction is [AddName] for a function. Args is a struct with a field for each argument, in order.
//
// A field's type is one of [Value]. One with a tag such as `default:"2"` may be left out. Files
// spell its name in lower case with underscores, so that MaxRange is max_range.
func AddFunction[Args any, T Value](h *Host, name string, call func(ecs.Entity, Args) T) {
	params, ok := paramsOf[Args](h, name)
	if !h.claim("function", name, call == nil) || !ok {
		return
	}
	h.state.Words.Function(name, func(scope state.Scope) formula.Function {
		return formula.Function{Takes: params.String(), Compile: func(c *formula.Call) formula.Expr {
			args := params.ofCall(c, scope)
			return h.state.Living(expressionOf(name, func(ctx *formula.Context) T { return call(state.Self(ctx), gather[Args](args, ctx)) }))
		}}
	})
}

// AddAction lets behaviours and the timeline do an action, as in {shoot: {range: 20}}, or {shoot: 20} for the first key alone.
// Args is as for [AddFunction], with an expression for each key. An error from it stops the world.
//
// Actions run one at a time, in order of ID. One may do what a system may (see [Host.AddSystem]), except add or remove
// components and entities by hand. Its Spawn, Scatter, Despawn and Configure wait for the next [Point].
func AddAction[Args any](h *Host, name string, do func(w *World, e ecs.Entity, args Args) error) {
	params, ok := paramsOf[Args](h, name)
	if !h.claim("action", name, do == nil) || !ok {
		return
	}
	host := h.hosting
	h.builder.actions.Hosted[name] = func(n *doc.Node, scope state.Scope) func(*formula.Context) {
		args := params.ofNode(n, scope)
		return func(ctx *formula.Context) {
			values, was := gather[Args](args, ctx), host.inside
			host.inside = insideAction
			err := do(host.world, state.Self(ctx), values)
			host.inside = was
			host.fail(ctx, n.KeyPos, name, err)
		}
	}
}

// AddForce adds an entry for steer lists. Force returns an acceleration in m/s², or false if it has nothing to do.
// Args is as for [AddAction], and the entry also takes a weight. It is called as the function of [AddName] is.
func AddForce[Args any](h *Host, name string, force func(ecs.Entity, Args) (geom.Vec3, bool)) {
	params, ok := paramsOf[Args](h, name)
	if slices.Contains(params.keys(), "weight") {
		h.errorf("every steering force has a weight, so %s cannot have its own", name)
	}
	if !h.claim("force", name, force == nil) || !ok {
		return
	}
	h.builder.steer.Hosted[name] = func(n *doc.Node, scope state.Scope) func(*formula.Context) (geom.Vec3, bool) {
		args := params.ofNode(n, scope, "weight")
		return func(ctx *formula.Context) (geom.Vec3, bool) {
			acceleration, active := force(state.Self(ctx), gather[Args](args, ctx))
			if active && !acceleration.Finite() {
				ctx.Fault(ctx, n.KeyPos, name+" gave a force that is infinite or NaN")
				return geom.Vec3{}, false
			}
			return acceleration, active
		}
	}
}

// claim takes a name for an extension. Like any user's name, it hides a built-in one.
func (h *Host) claim(kind, name string, lacksCode bool) bool {
	switch b := h.building(); {
	case !doc.IsName(name):
		h.errorf("%q is no name: that is letters, digits and _, with no digit first", name)
	case lacksCode:
		h.errorf("the %s %s needs a function", kind, name)
	case slices.Contains(b.added, kind+" "+name):
		h.errorf("the %s %s has been added already", kind, name)
	default:
		b.added = append(b.added, kind+" "+name)
		return true
	}
	return false
}

// hosts reports whether an extension has an action or a force of a name.
func (b *builder) hosts(name string) bool {
	return b.actions.Hosted[name] != nil || b.steer.Hosted[name] != nil
}

// expressionOf returns the expression of a host's function, which stops the world if it gives NaN.
func expressionOf[T Value](name string, read func(*formula.Context) T) formula.Expr {
	switch read := any(read).(type) {
	case func(*formula.Context) float64:
		return formula.OfNumber(withoutNaN(name, read, 0))
	case func(*formula.Context) geom.Vec3:
		return formula.OfVector(withoutNaN(name, read, geom.Vec3{}))
	case func(*formula.Context) geom.Quat:
		return formula.Expr{Type: formula.Rotation, Rotation: withoutNaN(name, read, geom.Quat{W: 1})}
	case func(*formula.Context) ecs.Entity:
		return formula.OfRef(formula.Entity, func(ctx *formula.Context) uint64 { return uint64(read(ctx)) })
	}
	return formula.OfBool(any(read).(func(*formula.Context) bool))
}

func withoutNaN[T comparable](name string, read func(*formula.Context) T, harmless T) func(*formula.Context) T {
	return func(ctx *formula.Context) T {
		value := read(ctx)
		if same := value; same != value { // as only NaN is
			ctx.Fault(ctx, diag.Pos{}, "the host's "+name+" gave NaN")
			return harmless
		}
		return value
	}
}
