package worlds

import (
	"fmt"
	"iter"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// Event is something that happened in a tick.
type Event struct {
	Kind   EventKind
	Entity ecs.Entity // 0 in a recording. It is stale if the entity has gone by the end of the tick
	At     geom.Vec3  // where the entity was; zero in a recording
	ID     uint64     // of the entity
	Group  string     // that it is in, or has joined

	From, To string // for Transitioned: the innermost states
	Cause    string // and the trigger, as in "event alarm, when fear > 2". For Refused, the command and the reason
}

// EventKind is what happened.
type EventKind int

const (
	// Spawned says that an entity was made.
	Spawned EventKind = iota + 1
	// Despawned says that one was removed.
	Despawned
	// Joined says that one moved to another group, with the same handle and ID.
	Joined
	// Transitioned says that one took a transition of its behaviour.
	Transitioned
	// Restored says that the world was taken to a snapshot, so whatever mirrors it must read it all again.
	Restored
	// Broke says that a constraint element has given way. It is despawned in the same tick.
	Broke
	// Reloaded says that a behaviour was swapped as the tick began, so states may have changed with no transition.
	Reloaded
	// Activated says that a fragment has broken away from its chunk.
	Activated
	// Refused says that a command could not be obeyed when it was due, as when its entity had gone. It has only a Cause.
	Refused
)

// String returns the kind's name, in lower case.
func (k EventKind) String() string {
	names := [...]string{
		Spawned: "spawned", Despawned: "despawned", Joined: "joined", Transitioned: "transitioned", Restored: "restored", Broke: "broke", Reloaded: "reloaded",
		Activated: "activated", Refused: "refused",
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
	state.Transited: Transitioned,
	state.Broke:     Broke,
	state.Activated: Activated,
}

// Events yields what happened in the last Step, in order; or Restored after a
// Restore. The entities that a world starts with are not among them.
func (w *World) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		if w.restored {
			yield(Event{Kind: Restored})
			return
		}
		w.host.loops++
		defer func() { w.host.loops-- }()
		if w.reloaded && !yield(Event{Kind: Reloaded}) {
			return
		}
		for _, cause := range w.host.refusals {
			if !yield(Event{Kind: Refused, Cause: cause}) {
				return
			}
		}
		for _, h := range w.state.Log {
			g := w.groups[h.Group]
			e := Event{Kind: eventKinds[h.What], Entity: h.Entity, At: h.At, ID: h.ID, Group: g.Name}
			if h.What == state.Transited {
				e.From, e.To, e.Cause = g.States[h.From], g.States[h.To], g.machine.Cause(int(h.Transition))
			}
			if !yield(e) {
				return
			}
		}
	}
}
