package state

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
)

// MaxEvents is how many events may be under way at once.
const MaxEvents = 4_000_000

// Mail is the events that are under way, in the order of sending.
type Mail struct {
	Events *[]Event
	// Hearing is the tick in which an event that is posted now is heard.
	Hearing int64

	data   *[]Datum
	serial *uint64
}

// Event is a message to the entities that listen for its name.
type Event struct {
	Name   random.Key
	Serial uint64
	Seen   int64 // the one tick in which it is heard
	Kept   int64 // the last in which a delayed transition may read it

	Sender ecs.Entity
	Origin geom.Vec3 // where it was sent from

	To     ecs.Entity // if not 0, its only hearer
	Group  uint64     // if not 0, the Ref of the only group that hears it
	Within float64    // of Origin; negative for any distance

	First, Count int32 // of its values
}

// Datum is a value that an event carries.
type Datum struct {
	Name  random.Key
	Value formula.Value
}

func newMail(store *ecs.World) Mail {
	return Mail{
		Events: ecs.NewList[Event](store, "events"), data: ecs.NewList[Datum](store, "event values"),
		serial: ecs.NewResource[uint64](store, "events sent"),
	}
}

// Post sends an event, unless too many are under way.
func (m *Mail) Post(e Event) bool {
	if len(*m.Events) >= MaxEvents {
		return false
	}
	*m.serial++
	e.Serial, e.Seen, e.Kept, e.First, e.Count = *m.serial, m.Hearing, m.Hearing, int32(len(*m.data)), 0
	*m.Events = append(*m.Events, e)
	return true
}

// Enclose adds a value to the event that was posted last.
func (m *Mail) Enclose(d Datum) {
	*m.data = append(*m.data, d)
	(*m.Events)[len(*m.Events)-1].Count++
}

// EventOf returns the event that a context is about, or nil.
func (m *Mail) EventOf(ctx *formula.Context) *Event {
	if ctx.Event == 0 {
		return nil
	}
	return &(*m.Events)[ctx.Event-1]
}

// Enclosed returns a value of the context's event, or zero if it has none of that name.
func (m *Mail) Enclosed(ctx *formula.Context, name random.Key) formula.Value {
	if e := m.EventOf(ctx); e != nil {
		for _, d := range (*m.data)[e.First : e.First+e.Count] {
			if d.Name == name {
				return d.Value
			}
		}
	}
	return formula.Value{}
}

// Keep keeps the context's event until a tick, and returns its serial number, or 0.
func (m *Mail) Keep(ctx *formula.Context, until int64) uint64 {
	e := m.EventOf(ctx)
	if e == nil {
		return 0
	}
	e.Kept = max(e.Kept, until)
	return e.Serial
}

// Recall returns a kept event as a context holds it.
func (m *Mail) Recall(serial uint64) int {
	at, found := slices.BinarySearchFunc(*m.Events, serial, func(e Event, serial uint64) int { return cmp.Compare(e.Serial, serial) })
	if !found {
		return 0
	}
	return at + 1
}

// Expire drops the events that nobody can read from a tick on.
func (m *Mail) Expire(tick int64) {
	events, data := (*m.Events)[:0], (*m.data)[:0]
	for _, e := range *m.Events {
		if e.Kept >= tick {
			values := (*m.data)[e.First : e.First+e.Count]
			e.First = int32(len(data))
			events, data = append(events, e), append(data, values...)
		}
	}
	*m.Events, *m.data = events, data
}
