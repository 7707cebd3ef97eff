package worlds

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/formula"
)

// Overlay appends the strokes of one, as the world is now.
func (w workings) Overlay(strokes []backstage.Stroke, of backstage.Overlay) []backstage.Stroke {
	add := func(from, to geom.Vec3, value float64) {
		strokes = append(strokes, backstage.Stroke{From: from, To: to, Value: value})
	}
	switch v := &w.view; of {
	case backstage.Walls:
		w.state.Ground.Walls(w.state.Off, func(from, to geom.Vec3) { add(from, to, 0) })
	case backstage.Paths:
		v.navigate.Ways(func(from, to geom.Vec3, lost bool) { add(from, to, formula.Truth(lost)) })
	case backstage.Partners:
		v.activate.Partners(add)
	case backstage.Constraints:
		v.constrain.Links(add)
	case backstage.Contacts:
		v.collide.Touches(func(at, normal geom.Vec3, force float64) { add(at, at.Add(normal), force) })
		v.touch.Touches(func(at, normal geom.Vec3) { add(at, at.Add(normal), 0) })
	}
	return strokes
}

// Walkable makes a mesh of the terrain's faces that agents can stand on between its Walls. It is nil if the ground is the endless plane.
func (w workings) Walkable() *geom.Mesh { return w.state.Ground.Floors() }
