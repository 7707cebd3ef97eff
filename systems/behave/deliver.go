package behave

import (
	"fmt"
	"slices"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/state"
)

// maxHearings is how many hearings one tick may have, so that a crowd in which
// each hears all the others is an error and not a hang. An event for everyone
// counts only where each must do something for each one.
const maxHearings = 32_000_000

// A letter's key is its hearer's ordinal above the event's name. Its index is the event as a context holds it.
const nameBits = radix.KeyBits - radix.IndexBits

func letter(ordinal, name, event int) radix.Item {
	return radix.New(uint64(ordinal)<<nameBits|uint64(name), event)
}

func addressee(letter radix.Item) int { return int(letter.Key() >> nameBits) }

// deliver sorts this tick's events by who hears them.
func (s *System) deliver() {
	w := s.world
	s.letters.Items, s.hearings = s.letters.Items[:0], 0
	for _, g := range s.sweep.Groups {
		if !s.deliverTo(g) {
			w.Fault(w.Context(0), g.Pos, fmt.Sprintf("events have more than the limit of %d hearers in all", maxHearings))
			return
		}
	}
	s.letters.Sort(w.Pool, letter(s.sweep.Len, 0, 0).Key())
	w.Hearing = w.Clock.Tick + 1
}

// deliverTo routes the events that a group listens for, and reports whether that was within the limit.
func (s *System) deliverTo(g *state.Group) bool {
	w, c := s.world, s.casts[g]
	for name := range c.broadcasts {
		c.broadcasts[name] = c.broadcasts[name][:0]
	}
	c.hearsAny = false
	for i := range *w.Events {
		e := &(*w.Events)[i]
		if e.Seen != w.Clock.Tick || e.Group != 0 && e.Group != g.Ref() {
			continue
		}
		if name, listens := c.names[e.Name]; listens {
			s.route(g, e, name, i+1)
		}
		if s.hearings > maxHearings {
			return false
		}
	}
	return true
}

func (s *System) route(g *state.Group, e *state.Event, name, event int) {
	w, c := s.world, s.casts[g]
	post := func(to ecs.Entity) {
		s.hearings++
		t, row := w.Locate(to)
		ordinal, awake := s.sweep.Ordinal(t, row)
		if awake && w.Identity.At(t, row).Group == g.Number && c.machine.Hears(w.Behaviour.At(t, row).State, name) {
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
		c.broadcasts[name] = append(c.broadcasts[name], int32(event))
		c.hearsAny = true
		if c.machine.Weighs(name) {
			s.hearings += g.Len()
		}
	}
}

// lettersFrom returns those for the entities from an ordinal on.
func (s *System) lettersFrom(ordinal int) []radix.Item {
	first, _ := slices.BinarySearch(s.letters.Items, letter(ordinal, 0, 0))
	return s.letters.Items[first:]
}

// addressees returns those of so many entities, from an ordinal on, for whom there are letters.
func addressees(letters []radix.Item, first, count int) (rows formula.Rows) {
	for _, l := range letters {
		if addressee(l) >= first+count {
			break
		}
		rows |= 1 << (addressee(l) - first)
	}
	return rows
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
