package paint

import (
	"cmp"
	"image/color"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/worlds"
)

var (
	stone       = color.RGBA{0xb4, 0xb9, 0xc2, 0xff}
	brokenStone = color.RGBA{0xd8, 0x8f, 0x5a, 0xff}
	markedStone = color.RGBA{0xe0, 0x3a, 0x2c, 0xff}
)

// bodyModels is a body's faces about its centre of mass: those that it always had, and those that cuts made. Either may be nil.
type bodyModels struct{ outer, inner *raster.Model }

func modelsOf(m *worlds.Model) bodyModels {
	centred := shape.Transform(m.Mesh, geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Quat{W: 1}, m.Centre.Scale(-1))
	part := func(inner bool) *raster.Model {
		mesh := &geom.Mesh{Vertices: centred.Vertices}
		for f, face := range centred.Faces {
			if (m.Inner != nil && m.Inner[f]) == inner {
				mesh.Faces = append(mesh.Faces, face)
			}
		}
		if mesh.Faces == nil {
			return nil
		}
		return raster.NewModel(mesh)
	}
	return bodyModels{part(false), part(true)}
}

func (p *Painter) paintBody(e *worlds.Entity) {
	if p.bodies == nil {
		p.bodies = map[*worlds.Model]bodyModels{}
	}
	models, ok := p.bodies[e.Model]
	if !ok {
		models = modelsOf(e.Model)
		p.bodies[e.Model] = models
	}
	outer, inner := e.Model.Color, cmp.Or(e.Model.InnerColor, brokenStone)
	switch clear := (color.RGBA{}); {
	case e.Marked:
		outer, inner = markedStone, markedStone
	case e.Ramp != nil:
		outer = p.colour(e)
		inner = outer
	case e.Color != clear || outer == clear && (e.State >= 0 || e.Model.Inner == nil):
		outer = p.colour(e)
	}
	for i, model := range [...]*raster.Model{models.outer, models.inner} {
		if model != nil {
			colour := [...]color.RGBA{cmp.Or(outer, stone), inner}[i]
			p.scene.Pieces = append(p.scene.Pieces, raster.Piece{Model: model, Position: e.Position, Orientation: e.Orientation, Scale: e.Scale(), Color: colour})
		}
	}
}
