package viewer

import (
	"image/color"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/internal/raster"
	"github.com/jostle/jostle/worlds"
)

// byState gives each state a colour of its own, whatever the scene says.
const byState = "state"

// mostKinds is how many values of an expression that is not a number get colours.
const mostKinds = 24

// neither is the colour of those that an expression does not apply to.
var neither = color.RGBA{176, 180, 188, 255}

// ramp is raster.Ramp, which is too slow to ask for each of a crowd.
var ramp = func() (colours [256]color.RGBA) {
	for i := range colours {
		colours[i] = raster.Ramp(float64(i) / 255)
	}
	return colours
}()

func rampColour(x, low, high float64) color.RGBA {
	if !(x > low) {
		return ramp[0]
	}
	if share := (x - low) / (high - low); share < 1 {
		return ramp[int(255*share)]
	}
	return ramp[255]
}

// legend says what colours mean: a number from Low to High along Colors, or one name for each.
type legend struct {
	Title     string
	Colors    []string
	Names     []string
	Low, High float64
	Problem   string
}

func rampLegend(title string, low, high float64) legend {
	l := legend{Title: title, Low: low, High: high}
	for i := 0; i < len(ramp); i += 51 {
		l.Colors = append(l.Colors, css(ramp[i]))
	}
	return l
}

// colouring is how a tab colours entities.
type colouring struct {
	by    string      // an expression, or nothing for the scene's own colours
	given *[2]float64 // its range, or nil for all that has been seen

	seen     *[2]float64
	kinds    []string
	field    backstage.Field
	mistake  error
	compiled *ecs.World // that those two are for

	entities []worlds.Entity
	values   []float64
}

func (c *colouring) needsWorld() bool { return c.by != "" && c.by != byState }

// apply returns a frame in the chosen colours.
func (c *colouring) apply(frame *worlds.Frame, w *worlds.World) (*worlds.Frame, []legend) {
	if c.by == "" {
		return frame, nil
	}
	c.entities = append(c.entities[:0], frame.Entities...)
	for i := range c.entities {
		c.entities[i].Color, c.entities[i].Ramp = neither, nil
	}
	coloured := *frame
	if coloured.Entities = c.entities; c.by == byState {
		palette := paint.Palette(frame.Groups)
		for i := range c.entities {
			e := &c.entities[i]
			e.Color = palette[e.Group][max(e.State, 0)]
		}
		return &coloured, nil
	}
	if w == nil {
		return &coloured, nil
	}
	if store, _ := w.Entities(); store != c.compiled {
		c.compiled = store
		c.field, c.mistake = backstage.Of(w).Field(c.by)
	}
	if c.mistake != nil {
		return frame, []legend{{Title: c.by, Problem: c.mistake.Error()}}
	}
	return &coloured, c.paint(w.Frame().Entities)
}

// paint colours the entities by the field of their doubles in a whole world.
func (c *colouring) paint(doubles []worlds.Entity) (legends []legend) {
	if len(doubles) != len(c.entities) {
		return nil
	}
	var text []byte
	c.values = c.values[:0]
	for i := range doubles {
		x, numeric := c.field.Number(doubles[i].Handle)
		if !numeric {
			x = math.NaN()
			if text = c.field.Append(text[:0], doubles[i].Handle, 0); len(text) > 0 {
				c.entities[i].Color = c.kind(string(text))
			}
		} else if geom.Finite(x) && c.seen == nil {
			c.seen = &[2]float64{x, x}
		} else if geom.Finite(x) {
			*c.seen = [2]float64{min(c.seen[0], x), max(c.seen[1], x)}
		}
		c.values = append(c.values, x)
	}
	if span := c.span(); span != nil {
		for i, x := range c.values {
			if !math.IsNaN(x) {
				c.entities[i].Color = rampColour(x, span[0], span[1])
			}
		}
		legends = append(legends, rampLegend(c.by, span[0], span[1]))
	}
	if c.kinds != nil {
		l := legend{Title: c.by, Names: c.kinds}
		for i := range c.kinds {
			l.Colors = append(l.Colors, css(raster.Palette(i)))
		}
		legends = append(legends, l)
	}
	return legends
}

func (c *colouring) span() *[2]float64 {
	if c.given != nil && c.seen != nil && c.given[0] < c.given[1] {
		return c.given
	}
	return c.seen
}

func (c *colouring) kind(name string) color.RGBA {
	i := slices.Index(c.kinds, name)
	if i < 0 && len(c.kinds) == mostKinds {
		return neither
	} else if i < 0 {
		i, c.kinds = len(c.kinds), append(c.kinds, name)
	}
	return raster.Palette(i)
}
