// Package behave steps the state machines of every group that has one.
//
// All entities choose at once, from the world as it was when the tick began.
// The few that have something to do then do it one at a time, in order of id.
package behave

import (
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/prefetch"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// System runs a world's behaviours.
type System struct {
	world   *state.World
	sweep   *state.Sweep
	casts   map[*state.Group]*cast
	workers []worker
	letters radix.Sorter // the events that came for single entities
	order   radix.Sorter
	deeds   []*deed
	choose  func()

	hearings   int        // in this tick, as maxHearings counts them
	stateNames [][]uint64 // by group and state: its Ref
}

// cast is a group that has a behaviour.
type cast struct {
	machine    *fsm.Machine
	names      map[random.Key]int // of the events that it listens for
	broadcasts [][]int32          // by name: the events that all its members hear
	hearsAny   bool               // there are some
}

type worker struct {
	deeds   []deed
	block   formula.Block
	parties fsm.Parties
	inbox   inbox
	choice  fsm.Choice
	_       [64]byte // keeps workers off each other's cache lines
}

// deed is what one entity has to do.
type deed struct {
	span    *state.Span
	row     int
	id      uint64
	reacts  bool
	chooses bool
	choice  fsm.Choice
}

// New returns the system of a world, and adds its names to the vocabulary.
func New(w *state.World) *System {
	s := &System{world: w, sweep: w.NewSweep(), casts: map[*state.Group]*cast{}, workers: make([]worker, w.Pool.Workers())}
	s.choose = s.sweep.Job(s.chooseSpan)
	s.addWords()
	return s
}

// Add gives a group its machine.
func (s *System) Add(g *state.Group, m *fsm.Machine) {
	c := &cast{machine: m, names: map[random.Key]int{}, broadcasts: make([][]int32, len(m.Events))}
	for i, name := range m.Events {
		c.names[random.Named(name)] = i
	}
	s.casts[g] = c
	s.sweep.Groups = append(s.sweep.Groups, g)
	s.nameStates(g)
}

// Choose delivers the events, and finds what each entity has to do.
func (s *System) Choose() {
	s.sweep.Cut()
	for i := range s.workers {
		s.workers[i].deeds = s.workers[i].deeds[:0]
	}
	s.deliver()
	if s.world.Failure() == nil {
		s.choose()
	}
}

func (s *System) chooseSpan(number int, ctx *formula.Context, span *state.Span) {
	me, c, who := &s.workers[number], s.casts[span.Group], s.world.Identity.Column(span.Table)
	b, letters := &me.block, s.lettersFrom(span.Base+span.Start)
	b.Context, b.Group = ctx, span.Group.Key
	for first := span.Start; first < span.End; first += formula.BlockRows {
		b.Move(first, who[:span.End])
		hearers := b.Rows()
		if !c.hearsAny {
			hearers = addressees(letters, span.Base+b.First, len(b.Who))
		}
		for rest := hearers | c.machine.Stirring(b, b.Rows()&^hearers, &me.parties); rest != 0; rest = rest.Rest() {
			row := rest.First()
			var mail fsm.Inbox
			if hearers>>row&1 != 0 {
				letters = me.inbox.open(c, span.Base+b.First+row, letters)
				mail = &me.inbox
			}
			behaviour := s.world.Behaviour.At(span.Table, b.First+row)
			chooses := c.machine.Choose(b.At(row), behaviour, mail, &me.choice)
			reacts := mail != nil && c.machine.Reacts(behaviour.State, mail)
			if chooses || reacts {
				me.deeds = append(me.deeds, deed{span, b.First + row, b.Who[row].ID, reacts, chooses, me.choice})
			}
		}
	}
	ctx.Key = 0
}

// Act does the reactions and transitions that Choose found.
func (s *System) Act() {
	s.deeds, s.order.Items = s.deeds[:0], s.order.Items[:0]
	for i := range s.workers {
		for j := range s.workers[i].deeds {
			d := &s.workers[i].deeds[j]
			s.order.Items = append(s.order.Items, radix.New(d.id, len(s.deeds)))
			s.deeds = append(s.deeds, d)
		}
	}
	s.order.Sort(s.world.Pool, s.world.Clock.NextID)
	inbox := &s.workers[0].inbox
	for i, item := range s.order.Items {
		if i+lookahead < len(s.order.Items) {
			s.expect(s.deeds[s.order.Items[i+lookahead].Index()])
		}
		d, ctx := s.deeds[item.Index()], s.world.Context(0)
		c := s.casts[d.span.Group]
		ctx.Table, ctx.Row = d.span.Table, d.row
		if d.reacts {
			ordinal := d.span.Base + d.row
			inbox.open(c, ordinal, s.lettersFrom(ordinal))
			c.machine.React(ctx, inbox)
		}
		if d.chooses {
			c.machine.Take(ctx, &d.choice)
		}
	}
}

// lookahead is by how many deeds expect runs ahead: enough to cover a wait for memory.
const lookahead = 4

// expect asks the cache for what every transition touches.
func (s *System) expect(d *deed) {
	w, t := s.world, d.span.Table
	prefetch.One(&t.Entities()[d.row])
	prefetch.One(w.Identity.At(t, d.row))
	prefetch.One(w.Position.At(t, d.row))
	prefetch.One(w.Behaviour.At(t, d.row))
}
