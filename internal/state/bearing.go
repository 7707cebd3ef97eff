package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

// Wayfinding is where steering and navigation meet.
type Wayfinding struct {
	Bearing ecs.Component[Bearing]
	// Errands are the targets that the scene navigates to, as they are written.
	Errands []Errand
}

// Bearing is where a navigating agent is bound, which steering writes, and where
// it should head for now, which navigation writes.
type Bearing struct {
	Goal    geom.Vec3 // if it is a point
	Planned geom.Vec3 // what that was when the way was found
	Aim     geom.Vec3
	Asked   int64   // 1 + the last tick in which steering read this
	Due     int64   // the tick in which navigation must next look at it
	Beyond  float32 // the cost of the way after Aim
	Exits   Exits   // if the goal is shapes
	Shape   uint32  // the Ref of the one that its way ends at
	Leg     Leg
	Fixed   bool // the scene gives the goal as a constant
	Lost    bool // there is no way, and it goes as near as it can
	Insists bool // it has waited too long at a corner, and for now gives way to nobody
}

// Still is the speed, in m/s and radians a second, up to which a body is an obstacle that ways go round.
const Still = 0.1

// Leg is the part of its way that an agent is on.
type Leg uint8

const (
	Planning Leg = iota // it has none yet
	Underway
	Last   // Aim is the end
	Halted // it is lost, and can get no nearer
)

// Exits is 0 for none, the Ref of a shape, or ^ the place of a list of them in Errands.
type Exits int32

// Errand is a target of navigation.
type Errand struct {
	Pos    diag.Pos
	Group  *Group
	Shapes []*Shape // if it is a list of them, or one that is known
	Exits  Exits    // that they are
	Point  geom.Vec3
	Fixed  bool // it is Shapes or Point
}

// Destination returns what is to be found a way to: shapes, or else a point, which is not finite if there is nothing.
type Destination func(ctx *formula.Context, from geom.Vec3) (Exits, geom.Vec3, Thing)

// Destination returns that of an expression which could be a Target, and notes it in Errands.
func (s Scope) Destination(e formula.Expr, at diag.Pos) (Destination, bool) {
	w := s.World
	target, ok := w.Target(e)
	errand := Errand{Pos: at, Group: s.Groups[0]}
	if e.Constant && e.Type == formula.Vector && e.Vector(nil).Finite() {
		errand.Point, errand.Fixed = e.Vector(nil).Add(geom.Vec3{}), true
	} else if e.Constant && e.Type == formula.Shape && e.Ref(nil) != 0 && w.Shapes[e.Ref(nil)-1].Keys == nil {
		errand.Shapes, errand.Exits, errand.Fixed = []*Shape{w.Shapes[e.Ref(nil)-1]}, Exits(e.Ref(nil)), true
	}
	w.Errands = append(w.Errands, errand)
	return func(ctx *formula.Context, from geom.Vec3) (Exits, geom.Vec3, Thing) {
		if e.Type == formula.Shape {
			if shape := w.ShapeOf(e.Ref(ctx)); shape != nil && shape.Keys == nil {
				return Exits(shape.Ref()), geom.Vec3{}, Thing{}
			}
		}
		point, thing := target(ctx, from)
		return 0, point.Add(geom.Vec3{}), thing // so that -0 is 0
	}, ok
}

// Nearest returns the destination that a list of shapes is, and notes it in Errands.
func (s Scope) Nearest(list *doc.Node) Destination {
	w, errand := s.World, Errand{Pos: list.Pos, Group: s.Groups[0], Fixed: true}
	for _, n := range list.Items {
		switch e := s.Compile(n, formula.Shape); {
		case e.Constant && e.Ref(nil) != 0 && w.Shapes[e.Ref(nil)-1].Keys == nil:
			errand.Shapes = append(errand.Shapes, w.Shapes[e.Ref(nil)-1])
		case !s.Report.Failed() && len(s.Assumed) == 0:
			s.Report.Errorf(n.Pos, "a list of targets holds only shapes that have no keys, by name or written out")
		}
	}
	errand.Exits = ^Exits(len(w.Errands))
	w.Errands = append(w.Errands, errand)
	return func(*formula.Context, geom.Vec3) (Exits, geom.Vec3, Thing) {
		for _, shape := range errand.Shapes {
			if *shape.Enabled {
				return errand.Exits, geom.Vec3{}, Thing{}
			}
		}
		return 0, Nowhere(), Thing{}
	}
}
