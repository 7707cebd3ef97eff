package viewer

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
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
	return t.history != nil || t.colouring.needsWorld() || t.overlays.needWorld()
}

// repaint forgets the models and colours that have been made.
func (t *tab) repaint() { t.painter = new(paint.Painter) }

func (t *tab) tell(err error) {
	if err != nil {
		t.notice = &notice{err.Error(), true}
	}
}

// message is all that a tab shows. The page's protocol.js has the same types.
type message struct {
	Status
	Picture  *stream.Picture
	Groups   []groupCount
	Legends  []legend
	Chosen   *inspection
	Timeline *chronicle
	Timings  []timing
	Events   []string // that are listened for
	Problems []*diag.Problem
	Warnings []*diag.Problem
	Notice   *notice
}

// Status is where the session is.
type Status struct {
	Title                 string
	Live, Playing, Halted bool
	Speed, TickRate       float64
	Frame, Last, Duration int64
	Tick, FirstTick       int64
	Pending               bool   // the past is being simulated, for more to show
	TrackOnly             string // why it cannot be
}

type notice struct {
	Text string
	Bad  bool
}

type groupCount struct {
	count
	Lost   int
	States []count
}

type count struct {
	Name, Color string
	Count       int
}

// message returns the length of some JSON, that, and then the picture's arrays.
func (s *session) message(t *tab) []byte {
	tape := s.tape
	if t.start != s.starts || t.stream.Wasteful() {
		t.repaint()
	}
	if t.start != s.starts && t.history != nil {
		t.history = &history{id: t.history.id}
	}
	m := message{
		Status: Status{
			Title: s.title(), Live: tape.live != nil, Playing: s.playing, Halted: tape.fault != nil, Speed: s.speed, TickRate: s.tickRate,
			Frame: s.at, Last: tape.last, FirstTick: tape.recording.Tick(0),
		},
		Timeline: &s.chronicle, Timings: s.meter.timings, Notice: t.notice,
	}
	t.start, t.notice = s.starts, nil
	var data stream.Data
	view, unseen := tape.view(s.at)
	if unseen == nil {
		data = t.draw(&m, view.Frame(), tape.world(s.at))
	}
	if m.Problems = problemsOf(s.editor.problem, tape.fault, s.trouble, unseen); tape.live != nil {
		m.Duration, m.Events = tape.live.Duration(), eventsOf(tape.live, m.Groups)
		m.Warnings = problemsOf(append(tape.live.Warnings(), s.editor.warnings...)...)
	}
	if lacking := t.inspects() && tape.world(s.at) == nil; lacking && tape.unsure != nil {
		m.TrackOnly = tape.unsure.Error()
	} else {
		m.Pending = lacking
	}
	text, err := json.Marshal(m)
	if err != nil { // a number is not finite
		m.Chosen, m.Legends, m.Notice = nil, nil, &notice{err.Error(), true}
		text, _ = json.Marshal(m)
	}
	text = append(text, "    "[:-len(text)&3]...)
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text, data)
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

func eventsOf(w *worlds.World, groups []groupCount) (events []string) {
	for _, g := range groups {
		diagram, _ := backstage.Of(w).Diagram(g.Name)
		events = append(events, diagram.Events...)
	}
	slices.Sort(events)
	return slices.Compact(events)
}

// css returns a colour as a style sheet has it, or nothing if it is clear.
func css(c color.RGBA) string {
	if c.A == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
