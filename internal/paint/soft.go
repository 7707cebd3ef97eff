package paint

import (
	"image/color"

	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/looks"
	"github.com/jostle/jostle/worlds"
)

// softLook is what a painter keeps for one soft thing.
type softLook struct {
	looks.Soft
	drape   worlds.Drape
	colours []color.RGBA // by particle
}

func (p *Painter) paintSofts(frame *worlds.Frame) {
	if p.softs == nil {
		p.softs = make([]softLook, len(frame.Groups))
	}
	for _, soft := range frame.Softs {
		if !p.shows(soft.Group) {
			continue
		}
		l := &p.softs[soft.Group]
		frame.Drape(soft, &l.drape)
		l.colours = l.colours[:0]
		var owner *worlds.Entity
		for _, e := range l.drape.Particles {
			colour := stone
			if e != nil {
				colour, owner = p.colour(e), e
			}
			l.colours = append(l.colours, colour)
		}
		l.Add(&p.scene, soft.Topology, backstage.Draped(&l.drape), l.colours)
		p.own(owner)
	}
}
