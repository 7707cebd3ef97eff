package viewer

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/worlds"
)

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

func eventsOf(w *worlds.World, groups []groupCount) (events []string) {
	for _, g := range groups {
		diagram, _ := backstage.Of(w).Diagram(g.Name)
		events = append(events, diagram.Events...)
	}
	slices.Sort(events)
	return slices.Compact(events)
}
