// Package paint decides how a frame looks: which models stand for its entities, where, and in what colours.
// The pictures and the viewer both draw what it makes.
package paint

import (
	"cmp"
	"fmt"
	"image/color"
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

// look is how the members of one state, or of a group that has none, appear in the legend.
type look struct {
	label  string
	colour color.RGBA
	seen   bool // once it has been, it stays in the legend
	varied bool // its members' colours differ, so no swatch stands for them
}

// Owners is the entity of each prop, piece and figure of a scene, or nil for scenery. A soft thing's is one of its particles.
type Owners struct{ Props, Pieces, Figures []*worlds.Entity }

// own gives an entity all that has been added to the scene since the last call.
func (p *Painter) own(e *worlds.Entity) {
	for len(p.Whose.Props) < len(p.scene.Props) {
		p.Whose.Props = append(p.Whose.Props, e)
	}
	for len(p.Whose.Pieces) < len(p.scene.Pieces) {
		p.Whose.Pieces = append(p.Whose.Pieces, e)
	}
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
	for _, shape := range frame.Scenery {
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

func sameStates(a, b worlds.Group) bool {
	return slices.EqualFunc(a.States, b.States, func(a, b worlds.State) bool { return a.Name == b.Name && a.Leaf == b.Leaf })
}

// Swatch returns the one colour that a state's members have been painted in, or else clear. A group that has no states has state 0.
func (p *Painter) Swatch(group, state int) color.RGBA {
	if l := p.looks[group][state]; l.seen && !l.varied {
		return l.colour
	}
	return color.RGBA{}
}

// Ramps returns the numbers that have been painted as colours.
func (p *Painter) Ramps() []worlds.Ramp { return p.ramps }

// Palette gives each innermost state, and each group that has none, the next colour.
func Palette(groups []worlds.Group) (colours [][]color.RGBA) {
	var p Painter
	p.chooseColours(groups)
	for g, looks := range p.looks {
		colours = append(colours, nil)
		for _, l := range looks {
			colours[g] = append(colours[g], l.colour)
		}
	}
	return colours
}

// chooseColours gives each state the next colour of the palette, whichever groups are shown.
func (p *Painter) chooseColours(groups []worlds.Group) {
	p.groups, p.looks = slices.Clone(groups), make([][]look, len(groups))
	next := 0
	add := func(g int, label string, leaf bool) {
		p.looks[g] = append(p.looks[g], look{label: label, colour: raster.Palette(next)})
		if leaf {
			next++
		}
	}
	for g, group := range groups {
		if p.groups[g].States = slices.Clone(group.States); len(group.States) == 0 {
			add(g, group.Name, true)
		}
		for _, state := range group.States {
			if len(groups) > 1 {
				state.Name = group.Name + ": " + state.Name
			}
			add(g, state.Name, state.Leaf)
		}
	}
}

func (p *Painter) colour(e *worlds.Entity) color.RGBA {
	if e.Ramp != nil {
		if !slices.Contains(p.ramps, *e.Ramp) {
			p.ramps = append(p.ramps, *e.Ramp)
		}
		return raster.Ramp(float64(e.Level))
	}
	l := &p.looks[e.Group][max(e.State, 0)]
	colour := cmp.Or(e.Color, l.colour)
	l.colour, l.varied, l.seen = colour, l.varied || l.seen && colour != l.colour, true
	return colour
}

func (p *Painter) legend() (swatches []raster.Swatch) {
	for _, l := range slices.Concat(p.looks...) {
		if l.seen && !l.varied {
			swatches = append(swatches, raster.Swatch{Label: l.label, Color: l.colour})
		}
	}
	for _, r := range p.ramps {
		for _, level := range []float64{0, 0.5, 1} {
			swatches = append(swatches, raster.Swatch{Label: fmt.Sprintf("%s %.4g", r.By, geom.Lerp(r.Low, r.High, level)), Color: raster.Ramp(level)})
		}
	}
	return swatches
}
