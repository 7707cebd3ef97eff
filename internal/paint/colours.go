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

// look is how the members of one state, or of a group that has none, appear in the legend.
type look struct {
	label  string
	colour color.RGBA
	seen   bool // once it has been, it stays in the legend
	varied bool // its members' colours differ, so no swatch stands for them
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
