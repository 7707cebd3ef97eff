package worlds

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// Command is an input from the host, in a form that can be stored or sent. A
// world that is given the same commands at the same ticks takes the same course.
type Command []byte

// command is a Command, decoded.
type command struct {
	Send   string     `json:"send,omitempty"`
	To     ecs.Entity `json:"to,omitempty"`
	Group  string     `json:"group,omitempty"`
	At     *geom.Vec3 `json:"at,omitempty"`
	Within float64    `json:"within,omitempty"`
	With   []datum    `json:"with,omitempty"`

	Costs  *costsCommand `json:"costs,omitempty"`  // if so, it is no event
	Reload edits         `json:"reload,omitempty"` // likewise
	changes

	next    *World // as a reload has built it
	encoded Command
	mistake error // in its options, which would otherwise send it to everyone
}

type datum struct {
	Name   string     `json:"name"`
	Vector geom.Vec3  `json:"value"` // a number is in X
	Entity ecs.Entity `json:"entity,omitempty"`
}

// SendOption says who hears an event, or what it carries.
type SendOption func(*command)

// To sends it to one entity. If that is gone by then, nobody hears it.
func To(e ecs.Entity) SendOption {
	return func(c *command) {
		c.To = e
		if e == 0 {
			c.mistake = ecs.ErrStale
		}
	}
}

// ToGroup sends it to the members of one group.
func ToGroup(name string) SendOption {
	return func(c *command) {
		c.Group = name
		if name == "" {
			c.mistake = errors.New("a group needs a name")
		}
	}
}

// Within sends it to those within a distance of a point, which they read as event.position.
func Within(distance float64, of geom.Vec3) SendOption {
	return func(c *command) { c.Within, c.At = distance, &of }
}

// With encloses a value, which hearers read as event.NAME.
func With[T int | float64 | bool | geom.Vec3 | ecs.Entity](name string, value T) SendOption {
	d := datum{Name: name}
	switch value := any(value).(type) {
	case int:
		d.Vector.X = float64(value)
	case float64:
		d.Vector.X = value
	case bool:
		d.Vector.X = formula.Truth(value)
	case geom.Vec3:
		d.Vector = value
	case ecs.Entity:
		d.Entity = value
	}
	return func(c *command) { c.With = append(c.With, d) }
}

// Send queues an event, which is heard in the next Step. By default everyone
// hears it. Each of To, ToGroup and Within narrows that further.
func (w *World) Send(event string, with ...SendOption) error {
	c := command{Send: event}
	for _, option := range with {
		option(&c)
	}
	if c.mistake != nil {
		return fmt.Errorf("sending %q: %w", event, c.mistake)
	}
	if err := w.checkEvent(&c); err != nil {
		return err
	}
	if w.host.running() {
		w.post(&c)
		return nil
	}
	encoded, _ := json.Marshal(c) // its numbers have been found finite
	return w.Queue(encoded)
}

func (w *World) checkEvent(c *command) error {
	infinite := func(d datum) bool { return !d.Vector.Finite() }
	switch {
	case c.Send == "":
		return errors.New("an event needs a name")
	case !geom.Finite(c.Within) || c.At != nil && !c.At.Finite() || slices.ContainsFunc(c.With, infinite):
		return fmt.Errorf("sending %q: its numbers must be finite", c.Send)
	case c.Within < 0:
		return fmt.Errorf("sending %q: the distance must be at least 0, not %g", c.Send, c.Within)
	case c.Group != "":
		if _, err := w.group(c.Group); err != nil {
			return fmt.Errorf("sending %q: %w", c.Send, err)
		}
	}
	return nil
}

// Queue queues a command that another world's Commands gave, for the next Step. Whether it
// can be obeyed depends on the world as it is then; if it cannot, the Step has a Refused event.
func (w *World) Queue(encoded Command) error {
	if w.failure != nil {
		return w.failure
	}
	c, err := decodeCommand(encoded)
	switch {
	case w.host.running():
		return errors.New("the host's actions and systems cannot queue this: a replay would do it twice")
	case err != nil:
		return fmt.Errorf("this is not a command, or it is from a newer version: %w", err)
	case c.Costs != nil:
		return w.queueCosts(c)
	case c.Reload != nil:
		return w.queueReload(c)
	case c.change() == nil:
		if err := w.checkEvent(&c); err != nil {
			return err
		}
	}
	w.queued = append(w.queued, c)
	return nil
}

func decodeCommand(encoded Command) (command, error) {
	c := command{encoded: bytes.Clone(encoded)}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return c, err
	}
	if len(bytes.TrimSpace(encoded[decoder.InputOffset():])) > 0 {
		return c, errors.New("more follows its end")
	}
	return c, nil
}

// Commands returns those that the last Step began with.
func (w *World) Commands() (all []Command) {
	for _, c := range w.applied {
		all = append(all, c.encoded)
	}
	return all
}

// obey applies the queued commands.
func (w *World) obey() {
	s := w.state
	s.Hearing = s.Clock.Tick
	w.applied, w.queued = w.queued, w.applied[:0]
	for _, c := range w.applied {
		switch {
		case c.Reload != nil: // it has been done
		case c.Costs != nil:
			w.view.navigate.Apply(&c.Costs.patch)
		case c.change() != nil:
			w.make(c.change())
		default:
			w.post(&c)
		}
	}
}

func (w *World) post(c *command) {
	s := w.state
	e := state.Event{Name: random.Named(c.Send), To: c.To, Origin: state.Nowhere(), Within: -1}
	if c.At != nil {
		e.Origin, e.Within = *c.At, c.Within
	}
	if c.Group != "" {
		e.Group = s.Group(c.Group).Ref()
	}
	if !s.Post(e) {
		s.Fault(w.at(0), diag.Pos{}, fmt.Sprintf("more than the limit of %d events are under way", state.MaxEvents))
		return
	}
	for _, d := range c.With {
		value := formula.Point(d.Vector)
		value.Ref = uint64(d.Entity)
		s.Enclose(state.Datum{Name: random.Named(d.Name), Value: value})
	}
}
