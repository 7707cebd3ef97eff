package worlds

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/probe"
	"github.com/jostle/jostle/internal/trait"
)

// ErrBusy is the error of stepping or restoring a world from within its own tick, or within a loop over its entities or events.
var ErrBusy = errors.New("the world is in the middle of a tick, or of a loop over its entities or events")

// hosting is what a world keeps to serve its host. None of it affects a later tick.
type hosting struct {
	world *World
	knobs map[string]trait.Knob

	inside   inside
	cause    error    // that the host's code has stopped the world with
	loops    int      // over events, that are under way
	waiting  []change // that the host's code has asked for within this tick
	refusals []string // of this tick

	beforeBlows int // how many of the tick's happenings came before them

	prober probe.Prober
	trail  trail
	ctx    formula.Context
}

// inside is whose code is running.
type inside uint8

const (
	insideTick   inside = iota // or the loading
	insideGame                 // between ticks
	insideAction               // one of the host's
	insideSystem
)

// running reports whether one of the host's actions or systems is.
func (h *hosting) running() bool { return h.inside >= insideAction }

// idle returns why the world cannot step or be restored now, or nil.
func (h *hosting) idle() error {
	if h.inside != insideGame || h.loops > 0 || h.world.state.Deferring() {
		return ErrBusy
	}
	return nil
}

// forget drops all that was known of the last tick.
func (h *hosting) forget() {
	s := h.world.state
	s.Blows, h.refusals, h.trail.marks, h.cause = s.Blows[:0], h.refusals[:0], h.trail.marks[:0], nil
	h.beforeBlows = 0
	h.prober.Forget()
}

// guard refuses the changes of structure that would break the world, or that no recording would hold.
func (h *hosting) guard(e ecs.Entity, component ecs.ID) error {
	s := h.world.state
	switch h.inside {
	case insideTick:
		return nil
	case insideGame:
		return errors.New("between ticks, entities change only by commands, such as World.Spawn and World.Despawn")
	case insideAction:
		return errors.New("an action cannot add or remove components or entities, except by commands; a system can")
	}
	if component != 0 && (component < s.Hosted[0] || component >= s.Hosted[1]) {
		return errors.New("a system can add and remove only the components that an extension has registered")
	}
	if component == 0 && s.Position.Get(s.World, e) != nil {
		return fmt.Errorf("%v is the scene's, so only World.Despawn can remove it", e)
	}
	return nil
}

// settle makes the changes that are waiting. Those may start behaviours whose actions ask for more.
func (h *hosting) settle() {
	const deepest = 100
	w := h.world
	for depth := 0; len(h.waiting) > 0 && w.state.Failure() == nil; depth++ {
		if depth == deepest {
			w.state.Fault(w.state.Context(0), diag.Pos{}, fmt.Sprintf("%v: the host's actions have set each other off %d times in one tick", h.waiting[0], deepest))
			break
		}
		due := len(h.waiting)
		for i := range due {
			w.make(h.waiting[i])
		}
		h.waiting = slices.Delete(h.waiting, 0, due)
	}
	h.waiting = h.waiting[:0]
}

// fail stops the world if the host's code has returned an error.
func (h *hosting) fail(ctx *formula.Context, at diag.Pos, who string, err error) {
	if s := h.world.state; err != nil && s.Failure() == nil {
		h.cause = err
		s.Fault(ctx, at, who+": "+err.Error())
	}
}

// blame returns a failure in which [errors.Is] finds the host's own error, if that was its cause.
func (h *hosting) blame(failure error) error {
	if h.cause == nil {
		return failure
	}
	return caused{failure, h.cause}
}

type caused struct {
	error
	cause error
}

func (c caused) Unwrap() []error { return []error{c.error, c.cause} }

var errPanicked = errors.New("a panic has left the world part of the way through a tick")

// runTick runs the phases, and returns the fault that stopped them.
func (w *World) runTick() (err error) {
	h, finished := w.host, false
	h.forget()
	h.inside = insideTick
	defer func() {
		suspect := h.inside == insideTick && w.state.Restored
		if h.inside, h.waiting, w.view.fresh = insideGame, h.waiting[:0], false; finished {
			return
		}
		if w.failure = errPanicked; suspect {
			err = w.giveUp(recover())
		}
	}()
	for _, phase := range w.phases {
		w.run(phase)
		if h.prober.Forget(); w.state.Failure() != nil {
			break
		}
	}
	if finished = true; w.state.Failure() != nil {
		return h.blame(w.report.Quote(w.state.Failure()))
	}
	return nil
}

// giveUp turns a crash of a restored world into an error, since no check of a snapshot can find every way in which its values disagree.
func (w *World) giveUp(cause any) error {
	err, _ := cause.(error)
	if _, crashed := errors.AsType[runtime.Error](err); !crashed && cause != nil {
		panic(cause)
	}
	for w.state.Deferring() {
		w.state.Commit()
	}
	return fmt.Errorf("the world cannot go on; if the snapshot that it was restored from is sound, this is a bug: %w\n\n%s", err, debug.Stack())
}
