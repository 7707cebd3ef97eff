package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
)

// Spot is where a target is for one who asks.
type Spot struct {
	Point  geom.Vec3  // on a shape, the nearest of its surface
	Entity ecs.Entity // if the target is one
	Shape  *Shape     // if the target is one
}

// Target finds a spot from a place, and reports whether there is one.
type Target func(ctx *formula.Context, from geom.Vec3) (Spot, bool)

// Target returns the target that a point, entity or shape is. A group stands for
// its nearest member. For any other type it returns false.
func (w *World) Target(e formula.Expr) (Target, bool) {
	switch point, ref := e.Vector, e.Ref; e.Type {
	case formula.Vector, formula.Any:
		return func(ctx *formula.Context, _ geom.Vec3) (Spot, bool) {
			p := point(ctx)
			return Spot{Point: p}, p.Finite()
		}, true
	case formula.Entity:
		return func(ctx *formula.Context, _ geom.Vec3) (Spot, bool) {
			entity := ecs.Entity(ref(ctx))
			return Spot{Point: w.PositionIn(w.Locate(entity)), Entity: entity}, w.Alive(entity)
		}, true
	case formula.Group:
		return func(ctx *formula.Context, from geom.Vec3) (Spot, bool) {
			if g := w.GroupOf(ref(ctx)); g != nil {
				if nearest := g.Near().Nearest(from, Self(ctx)); nearest != nil {
					return Spot{Point: nearest.At, Entity: nearest.Entity}, true
				}
			}
			return Spot{}, false
		}, true
	case formula.Shape:
		return func(ctx *formula.Context, from geom.Vec3) (Spot, bool) {
			if s := w.ShapeOf(ref(ctx)); s != nil && from.Finite() {
				return Spot{Point: s.Closest(from), Shape: s}, true
			}
			return Spot{}, false
		}, true
	}
	return func(*formula.Context, geom.Vec3) (Spot, bool) { return Spot{}, false }, false
}
