package paint

import (
	"image/color"
	"strconv"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/drape"
	"github.com/jostle/jostle/internal/looks"
	"github.com/jostle/jostle/worlds"
)

// Label says what a prop or piece is that no entity owns.
type Label struct {
	Name   string // of its shape or surface
	Pellet bool
	Face   int32 // that a pellet is on
}

// Labels is one for each prop and piece of a scene that has no owner. Those come first.
type Labels struct{ Props, Pieces []Label }

// SurfaceName returns the name in the labels of one of a frame's surfaces.
func SurfaceName(frame *worlds.Frame, surface int) string {
	if name := frame.Surfaces[surface].Name; name != "" {
		return name
	}
	return "surface" + strconv.Itoa(surface)
}

// label gives a name to all that has been added to the scene since the last call.
func (p *Painter) label(name string) {
	for len(p.Labels.Props) < len(p.scene.Props) {
		p.Labels.Props = append(p.Labels.Props, Label{Name: name})
	}
	for len(p.Labels.Pieces) < len(p.scene.Pieces) {
		p.Labels.Pieces = append(p.Labels.Pieces, Label{Name: name})
	}
}

func (p *Painter) labelPellets(name string, g *looks.Garden) {
	for face := range g.Pellets {
		if _, radius := g.Pellet(face); radius > 0 {
			p.Labels.Pieces = append(p.Labels.Pieces, Label{name, true, int32(face)})
		}
	}
}

// Drape returns how a soft group was last painted: its drape, and the colour of each particle.
func (p *Painter) Drape(group int32) (*drape.Drape, []color.RGBA) {
	return backstage.Draped(&p.softs[group].drape), p.softs[group].colours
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
