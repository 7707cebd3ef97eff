// Package words gives expressions the names that every entity has, and its senses.
package words

import (
	"unsafe"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

type context = formula.Context

// Add adds them to a world's vocabulary.
func Add(w *state.World) {
	for name, word := range names(w) {
		w.Words.Name(name, word)
	}
	for name, f := range functions {
		w.Words.Function(name, func(s state.Scope) formula.Function {
			return formula.Function{Takes: f.takes, Compile: func(c *formula.Call) formula.Expr { return f.compile(call{c, w, s}) }}
		})
	}
}

var functions = map[string]struct {
	takes   string
	compile func(call) formula.Expr
}{
	"distance":     {"target, other?", distance},
	"nearest":      {"group", nearest},
	"count":        {"group, radius or shape?", count},
	"inside":       {"shape, point?", inside},
	"enters":       {"shape", enters},
	"leaves":       {"shape", leaves},
	"sees":         {"target, range, angle", sees},
	"ray":          {"shape, length", ray},
	"ray_distance": {"shape, length", rayDistance},
	"chance":       {"rate", chance},
	"noise":        {"x, y?, z?", noise},
}

func names(w *state.World) map[string]state.Word {
	number := func(f func(*context) float64) state.Word { return state.Plain(w.Identity.ID(), formula.OfNumber(f)) }
	axis := func(c coordinate) state.Word {
		return state.Plain(w.Identity.ID(), formula.Expr{Type: formula.Number, Number: c.read, Numbers: c.readBlock})
	}
	position := func(ctx *context) geom.Vec3 { return w.PositionIn(ctx.Table, ctx.Row) }
	velocity := func(ctx *context) geom.Vec3 { return read(w.Velocity, ctx) }
	orientation := func(ctx *context) geom.Quat { return read(w.Orientation, ctx) }
	return map[string]state.Word{
		"time": state.Plain(0, formula.OfNumber(func(*context) float64 { return w.Time() })),
		"dt":   state.Plain(0, formula.Fixed(formula.Number, formula.Scalar(w.Dt))),

		"self": state.Plain(w.Identity.ID(), formula.OfRef(formula.Entity, func(ctx *context) uint64 { return uint64(state.Self(ctx)) })),
		"id": number(func(ctx *context) float64 {
			return orNobody(ctx, float64(int64(read(w.Identity, ctx).ID)))
		}),
		"index": number(func(ctx *context) float64 { return orNobody(ctx, float64(read(w.Identity, ctx).Index)) }),
		"group": state.Plain(w.Identity.ID(), formula.OfRef(formula.Group, func(ctx *context) uint64 {
			if who := w.Identity.At(ctx.Table, ctx.Row); who != nil {
				return w.Groups[who.Group].Ref()
			}
			return 0
		})),

		"position": state.Plain(w.Position.ID(), formula.OfVector(position)),
		"x":        axis(coordinate{w, 0}),
		"y":        axis(coordinate{w, 1}),
		"z":        axis(coordinate{w, 2}),

		"velocity": state.Plain(w.Velocity.ID(), formula.OfVector(velocity)),
		"vx":       number(func(ctx *context) float64 { return velocity(ctx).X }),
		"vy":       number(func(ctx *context) float64 { return velocity(ctx).Y }),
		"vz":       number(func(ctx *context) float64 { return velocity(ctx).Z }),
		"speed":    number(func(ctx *context) float64 { return velocity(ctx).Len() }),

		"mass": state.Plain(w.Stance.ID(), formula.OfNumber(func(ctx *context) float64 {
			if ball := w.Ball.At(ctx.Table, ctx.Row); ball != nil {
				return state.BallMass(ball.Radius)
			}
			return state.BallMass(read(w.Stance, ctx).Radius)
		})),

		"orientation": state.Plain(w.Orientation.ID(), formula.Expr{Type: formula.Rotation, Rotation: orientation}),
		"forward":     state.Plain(w.Orientation.ID(), formula.OfVector(func(ctx *context) geom.Vec3 { return orientation(ctx).Forward() })),
		"qx":          number(func(ctx *context) float64 { return orientation(ctx).X }),
		"qy":          number(func(ctx *context) float64 { return orientation(ctx).Y }),
		"qz":          number(func(ctx *context) float64 { return orientation(ctx).Z }),
		"qw":          number(func(ctx *context) float64 { return orientation(ctx).W }),
	}
}

// read returns the context's value of a component, or zero for nobody.
func read[T any](c ecs.Component[T], ctx *context) (value T) {
	if cell := c.At(ctx.Table, ctx.Row); cell != nil {
		return *cell
	}
	return value
}

// coordinate is one axis of the position.
type coordinate struct {
	world *state.World
	axis  int
}

func (c coordinate) of(p *geom.Vec3) float64 { return (*[3]float64)(unsafe.Pointer(p))[c.axis] }

func (c coordinate) read(ctx *context) float64 {
	if p := c.world.Position.At(ctx.Table, ctx.Row); p != nil {
		return c.of(p)
	}
	return state.Nowhere().X
}

func (c coordinate) readBlock(b *formula.Block) []float64 {
	positions := formula.Share(b, c.world.Position.Column(b.Table))
	numbers := b.Scratch[:len(positions)]
	for row := range positions {
		numbers[row] = c.of(&positions[row])
	}
	return numbers
}

func orNobody(ctx *context, serial float64) float64 {
	if ctx.Table == nil {
		return -1
	}
	return serial
}

// call is one use of a function in a scope.
type call struct {
	*formula.Call
	world *state.World
	scope state.Scope
}

// here returns the asker's position. It reports a scope that has no asker.
func (c call) here() func(*context) geom.Vec3 {
	if len(c.scope.Groups) == 0 {
		c.Fail("is measured from an entity, and here there is none")
	}
	w := c.world
	return func(ctx *context) geom.Vec3 { return w.PositionIn(ctx.Table, ctx.Row) }
}

func (c call) shape(i int) func(*context) *state.Shape {
	w, ref := c.world, c.As(i, formula.Shape).Ref
	return func(ctx *context) *state.Shape { return w.ShapeOf(ref(ctx)) }
}

func (c call) group(i int) func(*context) *state.Group {
	w, ref := c.world, c.As(i, formula.Group).Ref
	return func(ctx *context) *state.Group { return w.GroupOf(ref(ctx)) }
}

// target returns where an argument is from a place, or Nowhere.
func (c call) target(i int) func(*context, geom.Vec3) geom.Vec3 {
	find, ok := c.world.Target(c.Args[i])
	if !ok {
		c.Fail("needs a point, a shape, an entity or a group, not %v", c.Args[i].Type)
	}
	return func(ctx *context, from geom.Vec3) geom.Vec3 {
		if point, _ := find(ctx, from); point.Finite() {
			return point
		}
		return state.Nowhere()
	}
}
