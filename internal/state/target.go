package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
)

// Target returns where something is for one who asks from a place, and what is
// there. On a shape it is the nearest point of the surface. With nothing to find, it is not finite.
type Target func(ctx *formula.Context, from geom.Vec3) (geom.Vec3, Thing)

// Thing is what a target is, if it is more than a point.
type Thing struct {
	Entity ecs.Entity
	Shape  *Shape
}

// Target returns the target that a point, entity or shape is. A group stands for
// its nearest member. For any other type it returns false.
func (w *World) Target(e formula.Expr) (Target, bool) {
	switch point, ref := e.Vector, e.Ref; e.Type {
	case formula.Vector, formula.Any:
		return func(ctx *formula.Context, _ geom.Vec3) (geom.Vec3, Thing) { return point(ctx), Thing{} }, true
	case formula.Entity:
		return func(ctx *formula.Context, _ geom.Vec3) (geom.Vec3, Thing) {
			entity := ecs.Entity(ref(ctx))
			return w.PositionIn(w.Locate(entity)), Thing{Entity: entity}
		}, true
	case formula.Group:
		return func(ctx *formula.Context, from geom.Vec3) (geom.Vec3, Thing) {
			if g := w.GroupOf(ref(ctx)); g != nil {
				if nearest := g.Near().Nearest(from, Self(ctx)); nearest != nil {
					return nearest.At, Thing{Entity: nearest.Entity}
				}
			}
			return Nowhere(), Thing{}
		}, true
	case formula.Shape:
		return func(ctx *formula.Context, from geom.Vec3) (geom.Vec3, Thing) {
			if s := w.ShapeOf(ref(ctx)); s != nil && from.Finite() {
				return s.Closest(from), Thing{Shape: s}
			}
			return Nowhere(), Thing{}
		}, true
	}
	return func(*formula.Context, geom.Vec3) (geom.Vec3, Thing) { return Nowhere(), Thing{} }, false
}
