package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jostle/jostle/cmd/jostle/internal/stream"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/worlds"
)

// Limits on the speed of playing, as a multiple of real time.
const slowest, fastest = 0.01, 100

// request is what a tab asks for. Do says which of the rest count.
type request struct {
	Do     string
	Frame  int64
	Speed  float64
	Text   string      // an event, or an expression to colour by
	Names  []string    // of overlays, or of groups
	ID     *uint64     // of an entity
	At     *geom.Vec3  // where it was clicked
	Range  *[2]float64 // of an expression's colours
	With   map[string]float64
	Camera stream.Camera
}

// obey does a request. What is wrong with it is shown in the tab.
func (s *session) obey(t *tab, q request, malformed error) {
	if q.Do == "ready" {
		t.ready = true
		return
	}
	switch t.stale = true; {
	case malformed != nil:
		t.tell(malformed)
	case !s.transport(q) && !s.adjust(t, q):
		t.tell(s.command(t, q))
	}
}

// transport does a request that moves through time, and reports whether it was one.
func (s *session) transport(q request) bool {
	switch q.Do {
	case "play":
		if s.playing, s.due = true, time.Now(); s.tape.live == nil && s.at == s.tape.last {
			s.at = 0
		}
	case "pause":
		s.playing = false
	case "forward":
		s.playing = false
		s.forward()
	case "back":
		s.playing, s.at = false, max(s.at-1, 0)
	case "seek":
		s.at = min(max(q.Frame, 0), s.tape.last)
	case "speed":
		s.speed, s.due = geom.Clamp(q.Speed, slowest, fastest), time.Now()
	default:
		return false
	}
	s.changed()
	return true
}

// adjust does a request that changes what one tab shows, and reports whether it was one.
func (s *session) adjust(t *tab, q request) bool {
	switch q.Do {
	case "camera":
		t.stream.Camera = q.Camera
	case "fit":
		t.fits = true
	case "select":
		if t.history = nil; q.ID != nil {
			t.history = &history{id: s.nearest(*q.ID, q.At)}
		}
	case "colour":
		t.colouring = colouring{by: q.Text, given: q.Range}
		t.repaint()
	case "overlays":
		t.overlays.chosen = q.Names
	case "hide":
		t.hidden = q.Names
	default:
		return false
	}
	return true
}

// command does a request that changes the run.
func (s *session) command(t *tab, q request) error {
	switch {
	case q.Do != "send" && q.Do != "restart":
		return fmt.Errorf("there is no request %q", q.Do)
	case s.tape.live == nil:
		return errors.New("a recording cannot be changed")
	case q.Do == "restart":
		s.report(s.restart())
		return nil
	}
	w := s.tape.live
	var with []worlds.SendOption
	for _, name := range slices.Sorted(maps.Keys(q.With)) {
		with = append(with, worlds.With(name, q.With[name]))
	}
	for _, group := range q.Names {
		with = append(with, worlds.ToGroup(group))
	}
	if q.ID != nil && s.tape.fault == nil {
		e := find(w.Frame(), *q.ID)
		if e == nil {
			return fmt.Errorf("entity %d is no longer in the world", *q.ID)
		}
		with = append(with, worlds.To(e.Handle))
	}
	if err := w.Send(q.Text, with...); err != nil {
		return err
	}
	s.at = s.tape.last
	s.announce(fmt.Sprintf("Sent “%s”", q.Text))
	return nil
}

// announce tells every tab of a command that has been queued.
func (s *session) announce(text string) {
	if !s.playing {
		text += ", for the next tick"
	}
	for _, t := range s.tabs {
		t.notice, t.stale = &notice{Text: text}, true
	}
}

// nearest returns the entity that a click meant. On a soft thing that is the nearest particle.
func (s *session) nearest(id uint64, at *geom.Vec3) uint64 {
	view, err := s.tape.view(s.at)
	if err != nil || at == nil {
		return id
	}
	frame := view.Frame()
	best := find(frame, id)
	if best == nil || best.Look != worlds.LookParticle {
		return id
	}
	for i := range frame.Entities {
		if e := &frame.Entities[i]; e.Group == best.Group && e.Position.Sub(*at).Len() < best.Position.Sub(*at).Len() {
			best = e
		}
	}
	return best.ID
}

// find returns the entity of an ID, or nil.
func find(frame *worlds.Frame, id uint64) *worlds.Entity {
	if i, ok := slices.BinarySearchFunc(frame.Entities, id, func(e worlds.Entity, id uint64) int { return cmp.Compare(e.ID, id) }); ok {
		return &frame.Entities[i]
	}
	return nil
}
