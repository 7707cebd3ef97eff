package behave

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// maxLetters is how many hearings of events that are not broadcast one tick may have.
const maxLetters = 32_000_000

// A letter's key is its hearer's ordinal above the event's name. Its index is the event as a context holds it.
const nameBits = radix.KeyBits - radix.IndexBits

func letter(ordinal, name, event int) radix.Item {
	return radix.New(uint64(ordinal)<<nameBits|uint64(name), event)
}

func addressee(letter radix.Item) int { return int(letter.Key() >> nameBits) }

// deliver sorts this tick's events by who hears them.
func (s *System) deliver() {
	w := s.world
	s.letters.Items = s.letters.Items[:0]
	for _, g := range s.sweep.Groups {
		c := s.casts[g]
		for name := range c.broadcasts {
			c.broadcasts[name] = c.broadcasts[name][:0]
		}
		c.hearsAny = false
		for i := range *w.Events {
			e := &(*w.Events)[i]
			if name, listens := c.names[e.Name]; listens && e.Seen == w.Clock.Tick && (e.Group == 0 || e.Group == g.Ref()) {
				s.route(g, e, name, i+1)
			}
			if len(s.letters.Items) > maxLetters {
				w.Fault(w.Context(0), g.Pos, fmt.Sprintf("events sent \"within\" have more than the limit of %d hearers", maxLetters))
				return
			}
		}
	}
	s.letters.Sort(w.Pool, letter(s.sweep.Len, 0, 0).Key())
	w.Hearing = w.Clock.Tick + 1
}

func (s *System) route(g *state.Group, e *state.Event, name, event int) {
	w, c := s.world, s.casts[g]
	post := func(to ecs.Entity) {
		t, row := w.Locate(to)
		if ordinal, ok := s.sweep.Ordinal(t, row); ok && w.Identity.At(t, row).Group == g.Number && c.machine.Hears(w.Behaviour.At(t, row).State, name) {
			s.letters.Items = append(s.letters.Items, letter(ordinal, name, event))
		}
	}
	switch {
	case e.To != 0:
		if e.Within < 0 || w.PositionIn(w.Locate(e.To)).Sub(e.Origin).Len() <= e.Within {
			post(e.To)
		}
	case e.Within >= 0:
		g.Near().Within(e.Origin, e.Within, func(p *near.Point) bool {
			if p.Entity != e.Sender {
				post(p.Entity)
			}
			return true
		})
	default:
		c.broadcasts[name], c.hearsAny = append(c.broadcasts[name], int32(event)), true
	}
}

// lettersFrom returns those for the entities from an ordinal on.
func (s *System) lettersFrom(ordinal int) []radix.Item {
	first, _ := slices.BinarySearch(s.letters.Items, letter(ordinal, 0, 0))
	return s.letters.Items[first:]
}

// inbox is what one entity hears.
type inbox struct {
	cast    *cast
	ordinal int
	letters []radix.Item
}

// open takes an entity's letters from the front of a list, and returns the rest.
func (in *inbox) open(c *cast, ordinal int, letters []radix.Item) (rest []radix.Item) {
	n := 0
	for n < len(letters) && addressee(letters[n]) == ordinal {
		n++
	}
	*in = inbox{c, ordinal, letters[:n]}
	return letters[n:]
}

func (in *inbox) Next(name, after int) (event int) {
	broadcasts := in.cast.broadcasts[name]
	if i, _ := slices.BinarySearch(broadcasts, int32(after+1)); i < len(broadcasts) {
		event = int(broadcasts[i])
	}
	least := letter(in.ordinal, name, after+1)
	if i, _ := slices.BinarySearch(in.letters, least); i < len(in.letters) && in.letters[i].Key() == least.Key() {
		if own := in.letters[i].Index(); event == 0 || own < event {
			return own
		}
	}
	return event
}
