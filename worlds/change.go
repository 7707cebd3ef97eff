package worlds

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
)

// change is a command that changes entities or settings. It is checked when it is
// given, so that the host hears of a slip at once, and again when it is due.
type change interface {
	check(*World) error
	apply(*World) error // after check
	fmt.Stringer        // what it does, as "spawning crates"
}

// changes is the part of a command that holds one.
type changes struct {
	Spawn     *spawnChange     `json:"spawn,omitempty"`
	Scatter   *scatterChange   `json:"scatter,omitempty"`
	Despawn   *despawnChange   `json:"despawn,omitempty"`
	Set       *setChange       `json:"set,omitempty"`
	Configure *configureChange `json:"configure,omitempty"`
}

func (c changes) change() change {
	switch {
	case c.Spawn != nil:
		return c.Spawn
	case c.Scatter != nil:
		return c.Scatter
	case c.Despawn != nil:
		return c.Despawn
	case c.Set != nil:
		return c.Set
	case c.Configure != nil:
		return c.Configure
	}
	return nil
}

// ask queues a change. One that the host's code asks for within a tick is no input, since a replay asks for it again.
func (w *World) ask(c changes) error {
	if w.failure != nil {
		return w.failure
	}
	if err := c.change().check(w); err != nil {
		return fmt.Errorf("%v: %w", c.change(), err)
	}
	if w.host.running() {
		w.host.waiting = append(w.host.waiting, c.change())
		return nil
	}
	encoded, _ := json.Marshal(command{changes: c}) // its numbers have been found finite
	return w.Queue(encoded)
}

// make applies a change that is due, or notes why it cannot.
func (w *World) make(c change) {
	err := c.check(w)
	if err == nil {
		err = c.apply(w)
	}
	if w.host.prober.Forget(); err != nil {
		w.host.refusals = append(w.host.refusals, fmt.Sprintf("%v: %v", c, err))
	}
}

// Withdraw takes back the commands that are queued, and returns them. Peers can then
// exchange them, and each [World.Queue] them all in the same order.
func (w *World) Withdraw() (all []Command) {
	for _, c := range w.queued {
		all = append(all, c.encoded)
	}
	w.dropQueued()
	return all
}

type configureChange struct {
	Path  string  `json:"path"`
	Value literal `json:"value"`
	Over  float64 `json:"over,omitempty"` // seconds
}

// ConfigureOption says how a value changes.
type ConfigureOption func(*configureChange)

// Over changes a number or a vector evenly over a time, as the timeline's "over" does. From infinity it changes at once.
func Over(d time.Duration) ConfigureOption {
	return func(c *configureChange) { c.Over = float64(d) / float64(time.Second) }
}

// Configure queues a new value for a path that the timeline could configure, such as "shapes.gate.enabled",
// "agents.people.preferred_speed" or "vars.wave". A group's value holds for its members, and for those to come.
// The value is as for [World.Set]. It ends a gradual change that is under way.
func (w *World) Configure(path string, value any, with ...ConfigureOption) error {
	l, err := literalOf(value)
	if err != nil {
		return fmt.Errorf("configuring %s: %w", path, err)
	}
	c := &configureChange{Path: path, Value: l}
	for _, option := range with {
		option(c)
	}
	return w.ask(changes{Configure: c})
}

func (c *configureChange) String() string { return "configuring " + c.Path }

func (c *configureChange) value(w *World) (formula.Value, error) {
	knob := w.host.knobs[c.Path]
	if knob == nil {
		hint := diag.Suggest(c.Path, slices.Sorted(maps.Keys(w.host.knobs)))
		return formula.Value{}, errors.New("it is not a value that can change during a run" + hint)
	}
	if c.Over < 0 {
		return formula.Value{}, fmt.Errorf("the time must be at least 0, not %gs", c.Over)
	}
	if of := knob.Type(); c.Over > 0 && of != formula.Number && of != formula.Vector {
		return formula.Value{}, fmt.Errorf("it is %v, so it cannot change gradually", of)
	}
	v, err := w.valueOf(c.Value, "it", knob.Type())
	if err != nil {
		return v, err
	}
	return v, knob.Allows(v)
}

func (c *configureChange) check(w *World) error {
	_, err := c.value(w)
	return err
}

func (c *configureChange) apply(w *World) error {
	v, err := c.value(w)
	w.host.knobs[c.Path].Give(v, w.state.Ticks(c.Over))
	return err
}
