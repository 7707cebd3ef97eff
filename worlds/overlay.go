package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
)

// Overlay is something that a world works with, and that a frame does not show.
type Overlay int

// The overlays, and what the value of each one's strokes is.
const (
	Walls       Overlay = iota + 1 // that agents cannot cross; 0
	Paths                          // the next few legs of each agent's way; 1 if it is lost, or else 0
	Partners                       // from a fragment to its partner; the share of its threshold that is used up
	Contacts                       // from where a body or soft thing touches, a metre along the normal; the force in N, or 0 for a soft thing
	Constraints                    // of soft things; the stress
)

// Stroke is one line of an overlay.
type Stroke struct {
	From, To geom.Vec3
	Value    float64
}

// Overlay appends the strokes of one, as the world is now.
func (w *World) Overlay(strokes []Stroke, of Overlay) []Stroke {
	add := func(from, to geom.Vec3, value float64) { strokes = append(strokes, Stroke{from, to, value}) }
	switch v := &w.view; of {
	case Walls:
		w.state.Ground.Walls(w.state.Off, func(from, to geom.Vec3) { add(from, to, 0) })
	case Paths:
		v.navigate.Ways(func(from, to geom.Vec3, lost bool) { add(from, to, formula.Truth(lost)) })
	case Partners:
		v.activate.Partners(add)
	case Constraints:
		v.constrain.Links(add)
	case Contacts:
		v.collide.Touches(func(at, normal geom.Vec3, force float64) { add(at, at.Add(normal), force) })
		v.touch.Touches(func(at, normal geom.Vec3) { add(at, at.Add(normal), 0) })
	}
	return strokes
}

// Walkable makes a mesh of the terrain's faces that agents can stand on between its Walls. It is nil if the ground is the endless plane.
func (w *World) Walkable() *geom.Mesh { return w.state.Ground.Floors() }
