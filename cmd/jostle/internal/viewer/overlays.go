package viewer

import (
	"image/color"
	"slices"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

var (
	groundFilm = color.RGBA{24, 190, 130, 255}
	wallInk    = color.RGBA{8, 110, 84, 255}
	pathInk    = color.RGBA{32, 96, 224, 150}
	lostInk    = color.RGBA{232, 56, 40, 220}
	radiusInk  = color.RGBA{0, 168, 220, 255}
)

// overlays is what a tab draws over the scene.
type overlays struct {
	chosen []string

	floors  *raster.Model
	of      *ecs.World // that those are of
	strokes []backstage.Stroke
	highest map[backstage.Overlay]float64 // of late
}

func (o *overlays) has(name string) bool { return slices.Contains(o.chosen, name) }

func (o *overlays) needsWorld() bool {
	return slices.ContainsFunc(o.chosen, func(name string) bool { return name != "thickness" })
}

func (o *overlays) draw(to *stream.Stream, frame *worlds.Frame, shown []bool, w *worlds.World) (legends []legend) {
	if o.has("thickness") {
		drawThickness(to, frame, shown)
	}
	if w == nil {
		return nil
	}
	each := func(name string, overlay backstage.Overlay) []backstage.Stroke {
		if o.strokes = o.strokes[:0]; o.has(name) {
			o.strokes = backstage.Of(w).Overlay(o.strokes, overlay)
		}
		return o.strokes
	}
	if o.has("ground") {
		if store, _ := w.Entities(); store != o.of {
			o.of, o.floors = store, raster.NewModel(backstage.Of(w).Walkable())
		}
		to.AddProp(raster.Prop{Model: o.floors, Color: groundFilm}, stream.Style{Film: true}, nil)
	}
	for _, s := range each("ground", backstage.Walls) {
		to.AddLine(s.From, s.To, 2.5, wallInk)
	}
	for _, s := range each("paths", backstage.Paths) {
		to.AddLine(s.From, s.To, 1.5, [...]color.RGBA{pathInk, lostInk}[int(s.Value)])
	}
	if strokes := each("partners", backstage.Partners); len(strokes) > 0 {
		for _, s := range strokes {
			to.AddLine(s.From, s.To, 2.5, rampColour(s.Value, 0, 1))
		}
		legends = append(legends, rampLegend("partners: share of threshold", 0, 1))
	}
	if strokes := each("constraints", backstage.Constraints); len(strokes) > 0 {
		legends = append(legends, drawConstraints(to, strokes, o.scale(backstage.Constraints, strokes)))
	}
	if strokes := each("contacts", backstage.Contacts); len(strokes) > 0 {
		if l := drawContacts(to, strokes, o.scale(backstage.Contacts, strokes)); l.High > 0 {
			legends = append(legends, l)
		}
	}
	return legends
}

func drawConstraints(to *stream.Stream, strokes []backstage.Stroke, high float64) legend {
	for _, s := range strokes {
		width := 1.5
		if s.From.Sub(s.To).Len() < 1e-4 { // a pin, or a tie that is closed
			width = 6
		}
		to.AddLine(s.From, s.To, width, rampColour(s.Value, 0, high))
	}
	return rampLegend("constraints: stress", 0, high)
}

func drawContacts(to *stream.Stream, strokes []backstage.Stroke, high float64) legend {
	for _, s := range strokes {
		colour, length := rampColour(s.Value, 0, high), 0.012*s.From.Sub(to.Camera.Eye).Len()
		if s.Value == 0 {
			colour = radiusInk
		}
		to.AddLine(s.From, s.From, 5, colour)
		to.AddLine(s.From, s.From.Lerp(s.To, length), 1.5, colour)
	}
	return rampLegend("contacts: force, N", 0, high)
}

// scale returns the value at the top of an overlay's colours. It leaves out the highest few, and holds still until it is far out.
func (o *overlays) scale(of backstage.Overlay, strokes []backstage.Stroke) float64 {
	var sample []float64
	for i := 0; i < len(strokes); i += 1 + len(strokes)/2000 {
		if x := strokes[i].Value; x > 0 && geom.Finite(x) {
			sample = append(sample, x)
		}
	}
	if slices.Sort(sample); o.highest == nil {
		o.highest = map[backstage.Overlay]float64{}
	}
	if len(sample) > 0 {
		if now, had := sample[len(sample)*97/100], o.highest[of]; now > 1.5*had || now < had/3 {
			o.highest[of] = now
		}
	}
	return o.highest[of]
}

func drawThickness(to *stream.Stream, frame *worlds.Frame, shown []bool) {
	for i := range frame.Entities {
		switch e := &frame.Entities[i]; {
		case !shown[e.Group]:
		case e.Look == worlds.LookPerson:
			to.AddRing(e.Position, e.Radius, radiusInk, e)
		case e.Look == worlds.LookParticle:
			to.AddSphere(e.Position, e.Radius, radiusInk)
		}
	}
}
