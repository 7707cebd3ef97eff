package viewer

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/internal/paint"
	"github.com/jostle/jostle/worlds"
)

// tab is one open page, and what it has chosen to see.
type tab struct {
	outbox       chan []byte
	ready, stale bool      // it has shown its last message; that is out of date
	next         time.Time // the earliest for another

	start   int // the session's, when it was last drawn
	stream  stream.Stream
	painter *paint.Painter
	fits    bool
	notice  *notice

	history   *history // of the chosen entity, or nil
	colouring colouring
	overlays  overlays
	hidden    []string // groups
}

func newTab() *tab {
	return &tab{outbox: make(chan []byte, 1), painter: new(paint.Painter), stale: true}
}

// inspects reports whether it shows anything that a recording's track lacks.
func (t *tab) inspects() bool {
	return t.history != nil || t.colouring.needsWorld() || t.overlays.needsWorld()
}

// repaint forgets the models and colours that have been made.
func (t *tab) repaint() { t.painter = new(paint.Painter) }

func (t *tab) tell(err error) {
	if err != nil {
		t.notice = &notice{err.Error(), true}
	}
}

// draw fills in all that comes of a frame. The world is nil if there is only the track.
func (t *tab) draw(m *message, frame *worlds.Frame, w *worlds.World) stream.Data {
	p := t.painter
	p.Shown = p.Shown[:0]
	for _, g := range frame.Groups {
		p.Shown = append(p.Shown, !slices.Contains(t.hidden, g.Name))
	}
	coloured, legends := t.colouring.apply(frame, w)
	scene := p.Paint(coloured)
	t.stream.Begin(coloured, scene, p.Whose, t.fits)
	m.Legends = append(legends, t.overlays.draw(&t.stream, frame, p.Shown, w)...)
	for _, r := range p.Ramps() {
		m.Legends = append(m.Legends, rampLegend(r.By, r.Low, r.High))
	}
	m.Tick, m.Groups, t.fits = frame.Tick, t.counts(frame.Groups), false
	if t.history != nil {
		m.Chosen = inspect(t.history, m.Frame, frame, w)
	}
	picture, data := t.stream.End()
	m.Picture = picture
	return data
}

func (t *tab) counts(groups []worlds.Group) (all []groupCount) {
	swatch := func(g, state int) string {
		if t.colouring.needsWorld() {
			return ""
		}
		return css(t.painter.Swatch(g, state))
	}
	for g, group := range groups {
		c := groupCount{count: count{Name: group.Name, Count: group.Count}, Lost: group.Lost}
		if len(group.States) == 0 {
			c.Color = swatch(g, 0)
		}
		for i, state := range group.States {
			if state.Leaf {
				c.States = append(c.States, count{state.Name, swatch(g, i), state.Count})
			}
		}
		all = append(all, c)
	}
	return all
}

// css returns a colour as a style sheet has it, or nothing if it is clear.
func css(c color.RGBA) string {
	if c.A == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
