package export

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// painter turns frames into pictures.
type painter struct {
	selection
	wardrobe
	cast     cast
	bodies   map[*worlds.Model]bodyModels
	softs    []softLook // by group
	renderer *raster.Renderer
	models   map[*geom.Mesh]*raster.Model
	scene    raster.Scene

	looks [][]look // by group and state
	ramps []worlds.Ramp
}

// look is how the members of one state, or of a group that has none, appear in the legend.
type look struct {
	label  string
	colour color.RGBA
	seen   bool // once it has been, it stays in the legend
	varied bool // its members' colours differ, so no swatch stands for them
}

func newPainter(width, height int, chosen selection) *painter {
	return &painter{selection: chosen, renderer: raster.NewRenderer(width, height), models: map[*geom.Mesh]*raster.Model{}}
}

func (p *painter) paint(frame *worlds.Frame) *image.RGBA {
	if p.looks == nil {
		p.chooseColours(frame.Groups)
	}
	s := &p.scene
	s.Props, s.Figures, s.Pieces, s.Time = s.Props[:0], s.Figures[:0], s.Pieces[:0], frame.Time
	s.Pose = p.cast.begin(frame)
	// The endless floor is the agents'. Nothing else has one.
	isPerson := func(e worlds.Entity) bool { return e.Look == worlds.Person }
	s.Floor = len(frame.Entities)+len(frame.Surfaces) == 0 || slices.ContainsFunc(frame.Entities, isPerson)
	p.paintSurfaces(frame)
	for _, shape := range frame.Scenery {
		if p.models[shape.Mesh] == nil {
			p.models[shape.Mesh] = raster.NewModel(shape.Mesh)
		}
		usual := raster.ObstacleColor
		if shape.Terrain {
			usual, s.Floor = raster.GroundColor, false
		}
		if shape.Keyed {
			s.Pieces = append(s.Pieces, raster.Piece{
				Model: p.models[shape.Mesh], Position: shape.Pose.At, Orientation: shape.Pose.Turn, Scale: shape.Scale, Color: cmp.Or(shape.Color, usual),
			})
			continue
		}
		s.Props = append(s.Props, raster.Prop{Model: p.models[shape.Mesh], Color: cmp.Or(shape.Color, usual), Ground: shape.Terrain})
	}
	for i := range frame.Entities {
		switch e := &frame.Entities[i]; {
		case !p.shown[e.Group] || e.Look == 0 || e.Look == worlds.Particle:
		case e.Look == worlds.Body:
			p.paintBody(e)
		case e.Look != worlds.Person:
			p.paintDweller(frame, e)
		default:
			p.paintPerson(frame, e)
		}
	}
	p.paintSofts(frame)
	s.Caption, s.Legend = fmt.Sprintf("%.1f s", frame.Time), p.legend()
	return p.renderer.Draw(s)
}

// chooseColours gives each state the next colour of the palette, whichever groups are shown.
func (p *painter) chooseColours(groups []worlds.Group) {
	p.looks = make([][]look, len(groups))
	next := 0
	add := func(g int, label string, leaf bool) {
		p.looks[g] = append(p.looks[g], look{label: label, colour: raster.Palette(next)})
		if leaf {
			next++
		}
	}
	for g, group := range groups {
		if group.States == nil {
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

func (p *painter) colour(e *worlds.Entity) color.RGBA {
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

func (p *painter) legend() (swatches []raster.Swatch) {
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
