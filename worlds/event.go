package worlds

import (
	"fmt"
	"iter"

	"github.com/jostle/jostle/internal/state"
)

// Event is something that happened in a tick.
type Event struct {
	Kind  EventKind
	ID    uint64 // of the entity
	Group string // that it is in, or has joined

	From, To string // for Transited: the innermost states
	Cause    string // and the trigger, as in "event alarm, when fear > 2"
}

// EventKind is what happened.
type EventKind int

const (
	Spawned EventKind = iota + 1
	Despawned
	Joined
	Transited
	// Restored says that the world was taken to a snapshot, so whatever mirrors it must read it all again.
	Restored
	// Broke says that a constraint element has given way. It is despawned in the same tick.
	Broke
	// Reloaded says that a behaviour was swapped as the tick began, so states may have changed with no transition.
	Reloaded
)

// String returns the kind's name, in lower case.
func (k EventKind) String() string {
	names := [...]string{
		Spawned: "spawned", Despawned: "despawned", Joined: "joined", Transited: "transited", Restored: "restored", Broke: "broke", Reloaded: "reloaded",
	}
	if k < Spawned || int(k) >= len(names) {
		return fmt.Sprintf("EventKind(%d)", int(k))
	}
	return names[k]
}

var eventKinds = [...]EventKind{
	state.Spawned:   Spawned,
	state.Despawned: Despawned,
	state.Joined:    Joined,
	state.Transited: Transited,
	state.Broke:     Broke,
}

// Events yields what happened in the last Step, in order; or Restored after a
// Restore. The entities that a world starts with are not among them.
func (w *World) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		if w.restored {
			yield(Event{Kind: Restored})
			return
		}
		if w.reloaded && !yield(Event{Kind: Reloaded}) {
			return
		}
		for _, h := range w.state.Log {
			g := w.groups[h.Group]
			e := Event{Kind: eventKinds[h.What], ID: h.ID, Group: g.Name}
			if h.What == state.Transited {
				e.From, e.To, e.Cause = g.States[h.From], g.States[h.To], g.machine.Cause(int(h.Transition))
			}
			if !yield(e) {
				return
			}
		}
	}
}
