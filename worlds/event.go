package worlds

import (
	"fmt"
	"iter"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/state"
)

// Event is something that happened in a tick.
type Event struct {
	Kind   EventKind
	Entity ecs.Entity // 0 in a recording. It is stale if the entity has gone by the end of the tick
	At     geom.Vec3  // where the entity was, or where it was Struck; zero in a recording
	ID     uint64     // of the entity
	Group  string     // that it is in, or has joined

	From, To string // for Transitioned: the innermost states
	Cause    string // and the trigger, as in "event alarm, when fear > 2". For Refused, the command and the reason

	Other   Thing     // for Struck: what the entity met,
	Normal  geom.Vec3 // the way that it was pushed,
	Impulse float64   // and how hard, in N·s
}

// EventKind is what happened. Later releases may add more.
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
	// Struck says that an entity and another, or the scenery, met with a blow. Resting makes none, and a pair has one event.
	// A fractured body strikes as one of its chunks, a ragdoll as its agent, and a soft thing as a particle. Recordings leave these out.
	Struck
)

// String returns the kind's name, in lower case.
func (k EventKind) String() string {
	names := [...]string{
		Spawned: "spawned", Despawned: "despawned", Joined: "joined", Transitioned: "transitioned", Restored: "restored", Broke: "broke", Reloaded: "reloaded",
		Activated: "activated", Refused: "refused", Struck: "struck",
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

// Events yields what happened in the last Step, in order; or Restored after a Restore. The entities
// that a world starts with are not among them.
//
// Given some kinds, it yields only those. A collapse has thousands of Struck events, which then cost nothing.
func (w *World) Events(only ...EventKind) iter.Seq[Event] {
	return func(yield func(Event) bool) { w.events(only, yield) }
}

func (w *World) events(only []EventKind, yield func(Event) bool) {
	wanted := func(kind EventKind) bool { return len(only) == 0 || slices.Contains(only, kind) }
	stop := func(e Event) bool { return wanted(e.Kind) && !yield(e) }
	w.host.loops++
	defer func() { w.host.loops-- }()
	if w.restored {
		stop(Event{Kind: Restored})
		return
	}
	if w.reloaded && stop(Event{Kind: Reloaded}) {
		return
	}
	for _, cause := range w.host.refusals {
		if stop(Event{Kind: Refused, Cause: cause}) {
			return
		}
	}
	log, blows := w.state.Log, w.state.Blows
	tell := func(log []state.Happening) bool {
		for i := range log {
			if wanted(eventKinds[log[i].What]) && !yield(w.eventOf(&log[i])) {
				return false
			}
		}
		return true
	}
	before, after := log[:w.host.beforeBlows], log[w.host.beforeBlows:]
	if !tell(before) {
		return
	}
	for i := 0; i < len(blows) && wanted(Struck); i++ {
		if !yield(w.struck(blows[i], after)) {
			return
		}
	}
	tell(after)
}

func (w *World) eventOf(h *state.Happening) Event {
	g := w.groups[h.Group]
	e := Event{Kind: eventKinds[h.What], Entity: h.Entity, At: h.At, ID: h.ID, Group: g.Name}
	if h.What == state.Transited {
		e.From, e.To, e.Cause = g.States[h.From], g.States[h.To], g.machine.Cause(int(h.Transition))
	}
	return e
}

// markBlows notes the place of the tick's blows among its other events.
func (w *World) markBlows() { w.host.beforeBlows = len(w.state.Log) }

// struck returns a blow's event. An entity that has gone since is known by what was logged later.
func (w *World) struck(b state.Blow, later []state.Happening) Event {
	if b.B.Shape != nil {
		b.A, b.B, b.Normal = b.B, b.A, b.Normal.Scale(-1)
	}
	e := Event{Kind: Struck, Entity: b.B.Entity, At: b.At, Other: thingOf(b.A), Normal: b.Normal, Impulse: b.Impulse}
	if who := w.state.Identity.Get(w.state.World, e.Entity); who != nil {
		e.ID, e.Group = who.ID, w.groups[who.Group].Name
	} else if i := slices.IndexFunc(later, func(h state.Happening) bool { return h.Entity == e.Entity }); i >= 0 {
		e.ID, e.Group = later[i].ID, w.groups[later[i].Group].Name
	}
	return e
}
