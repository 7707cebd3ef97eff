// Package paint decides how a frame looks: which models stand for its entities, where, and in what colours.
// The pictures and the viewer both draw what it makes.
package paint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// Painter turns the frames of one run into scenes. The zero value is ready.
type Painter struct {
	// Shown says by group whether its members are painted. If it is nil, all are.
	Shown []bool
	// Whose says what the last scene's parts stand for.
	Whose  Owners
	Labels Labels

	wardrobe
	cast   cast
	bodies map[*worlds.Model]bodyModels
	softs  []softLook // by group
	models map[*geom.Mesh]*raster.Model
	scene  raster.Scene

	groups []worlds.Group // that the looks are for
	looks  [][]look       // by group and state
	ramps  []worlds.Ramp
}

func (p *Painter) shows(group int32) bool { return p.Shown == nil || p.Shown[group] }

// Paint returns a frame's scene, which is good for as long as the frame is, and until the next call.
func (p *Painter) Paint(frame *worlds.Frame) *raster.Scene {
	if p.models == nil {
		p.models = map[*geom.Mesh]*raster.Model{}
	}
	if !slices.EqualFunc(p.groups, frame.Groups, sameStates) { // a behaviour can be reloaded
		p.chooseColours(frame.Groups)
	}
	p.Whose.Props, p.Whose.Pieces = p.Whose.Props[:0], p.Whose.Pieces[:0]
	p.Labels.Props, p.Labels.Pieces = p.Labels.Props[:0], p.Labels.Pieces[:0]
	s := &p.scene
	s.Props, s.Figures, s.Pieces, s.Time = s.Props[:0], s.Figures[:0], s.Pieces[:0], frame.Time
	s.Pose = p.cast.begin(frame)
	// The endless floor is the agents'. Nothing else has one.
	isPerson := func(e worlds.Entity) bool { return e.Look == worlds.LookPerson }
	s.Floor = len(frame.Entities)+len(frame.Surfaces) == 0 || slices.ContainsFunc(frame.Entities, isPerson)
	p.paintSurfaces(frame)
	p.paintScenery(frame.Scenery)
	p.own(nil)
	for i := range frame.Entities {
		e := &frame.Entities[i]
		switch {
		case !p.shows(e.Group) || e.Look == 0 || e.Look == worlds.LookParticle:
		case e.Look == worlds.LookBody:
			p.paintBody(e)
		case e.Look != worlds.LookPerson:
			p.paintDweller(frame, e)
		default:
			p.paintPerson(frame, e)
		}
		p.own(e)
	}
	p.paintSofts(frame)
	s.Caption, s.Legend = fmt.Sprintf("%.1f s", frame.Time), p.legend()
	p.Whose.Figures = p.cast.members
	return s
}

func (p *Painter) paintScenery(scenery []worlds.Scenery) {
	s := &p.scene
	for _, shape := range scenery {
		if p.models[shape.Mesh] == nil {
			p.models[shape.Mesh] = raster.NewModel(shape.Mesh)
		}
		usual, kind := raster.ObstacleColor, "obstacle"
		if shape.Terrain {
			usual, kind, s.Floor = raster.GroundColor, "terrain", false
		}
		if shape.Keyed {
			s.Pieces = append(s.Pieces, raster.Piece{
				Model: p.models[shape.Mesh], Position: shape.Pose.At, Orientation: shape.Pose.Turn, Scale: shape.Scale, Color: cmp.Or(shape.Color, usual),
			})
		} else {
			s.Props = append(s.Props, raster.Prop{Model: p.models[shape.Mesh], Color: cmp.Or(shape.Color, usual), Ground: shape.Terrain})
		}
		p.label(cmp.Or(shape.Name, kind))
	}
}
