package constrain

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/keys"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/track"
)

// Type is what a bond ties its points to.
type Type uint8

const (
	Pin Type = iota
	Attach
	Stitch
	Weld
)

// Bond is a group of ties: at most one for each particle of a thing.
type Bond struct {
	*state.Group
	Type Type
	Of   *Thing

	// An attach has a shape, or a group of bodies or agents. A stitch or weld has another thing, or its own.
	Shape    *state.Shape
	Carriers *state.Group
	Other    *Thing

	Keys                   keys.Track // of a pin
	Clamps                 bool       // a pin holds a frame too
	NearestPoint, Traverse bool

	Where    func(*formula.Context) bool // of a particle, or nil
	WherePos diag.Pos
	Empty    bool                           // it is meant to choose none, and be joined
	Within   func(*formula.Context) float64 // likewise
	Follow   func(*formula.Context) float64 // of a tie, or nil

	Repeats     bool // it makes ties in every tick
	From, Until int64

	*progress
	rail        *rail       // of its shape
	now, before keys.Offset // of its keys or shape, as this substep ends and as it began
}

type progress struct {
	Begun   bool
	Offered uint32    // how many particles its thing had made when it last chose
	Centre  geom.Vec3 // that a pin's keys turn about
}

// tie is what an element of a bond joins.
type tie struct {
	Point   int32      // the particle's slot
	Carrier ecs.Entity // the body or agent that has its anchor, or 0

	// The anchor is at Spot, among the slots, if the target is soft. Else it is at Local, in the
	// target's frame, and Spot is among the vertices of the target's mesh.
	Spot  track.Spot
	Local geom.Vec3
	Turn  geom.Quat // the frame that a pin clamps; or an agent's orientation in the last tick

	Length  float64   // at rest
	Lean    geom.Vec3 // the way from the anchor to the point, as it was made
	Gap     geom.Vec3 // from the anchor to the point when it last slid. Both are in the target's axes
	Section float64   // that its force is spread over

	Force   geom.Vec3 // of the point on the anchor, in the last tick
	Stretch float64   // m
}

// AddBond adds a bond, of which the group and what it ties are set.
func (s *System) AddBond(b *Bond) {
	w := s.w
	b.progress = ecs.NewResource[progress](w.World, "progress of "+b.Name)
	s.adopt(b.Group, home{thing: b.Of, bond: b}, s.stress.ID(), s.plastic.ID(), s.tie.ID())
	switch {
	case b.Type == Pin:
		s.population.Kinds[b.Number].Quit, s.population.Kinds[b.Number].Recast = b.quit, b.admit
	case b.Shape != nil:
		b.rail, b.Floor = shapeRail(b.Shape), []*state.Shape{b.Shape, b.Of.Shape}
	case b.Other != nil:
		// An anchor may slide over a weld on to any soft thing.
		b.Floor = []*state.Shape{b.Other.Shape}
		for _, t := range s.things {
			b.Floor = append(b.Floor, t.Shape)
		}
	case b.Carriers != nil && b.Carriers.Has(w.Body.ID()):
		w.Coupled = true
	}
	s.bonds = append(s.bonds, b)
}

// active reports whether its ties hold in this tick.
func (b *Bond) active() bool {
	return b.Enabled && b.Of.Present() && (b.Other == nil || b.Other.Present()) &&
		(b.Shape == nil || *b.Shape.Enabled) && (b.Carriers == nil || b.Carriers.Enabled)
}

// due reports whether it is to choose particles in this tick: all while it repeats, and else those that are new.
func (b *Bond) due() bool {
	if now := b.Of.s.w.Clock.Tick; b.Repeats {
		return b.From <= now && now <= b.Until
	}
	return b.Offered < b.Of.Made
}

// quit takes the anchor of a pin that is about to join another bond out of this one's keys.
func (b *Bond) quit(ctx *formula.Context) {
	t, now := b.Of.s.tie.At(ctx.Table, ctx.Row), b.offset(b.Of.s.w.Time())
	t.Local, t.Turn = now.Apply(t.Local), now.Turn.Mul(t.Turn)
}

// admit has a pin that has joined take up the keys where they have got to.
func (b *Bond) admit(ctx *formula.Context) {
	t := b.Of.s.tie.At(ctx.Table, ctx.Row)
	if !b.Begun {
		b.Begun, b.Centre = true, t.Local
	}
	now := b.offset(b.Of.s.w.Time())
	t.Local, t.Turn = now.Local(t.Local), now.Turn.Inverse().Mul(t.Turn)
}

// offset returns how its keys or its shape have moved at a time.
func (b *Bond) offset(seconds float64) keys.Offset {
	if b.Shape != nil {
		return b.Shape.Keys.At(seconds, b.Shape.Bounds.Centre())
	}
	return b.Keys.At(seconds, b.Centre)
}

// renewTies removes the ties that have lost an end, and makes those that are due.
func (s *System) renewTies() {
	for _, b := range s.bonds {
		s.prune(b)
	}
	s.findMates()
	s.layTrack()
	for _, b := range s.bonds {
		if b.active() && b.due() {
			s.create(b)
		}
		if b.active() && b.Carriers != nil {
			s.wakeCarriers(b)
		}
	}
}

func (s *System) prune(b *Bond) {
	s.lost = s.lost[:0]
	for _, table := range b.Members.Tables() {
		for ties, row := s.tie.Column(table), 0; row < len(ties); row++ {
			t := &ties[row]
			lost := s.perMass[t.Point] == 0 || b.Carriers != nil && !s.carries(t.Carrier, t.Local)
			for _, corner := range t.Spot.Corners {
				lost = lost || b.Other != nil && s.perMass[corner] == 0
			}
			if lost {
				s.lost = append(s.lost, table.Entities()[row])
			}
		}
	}
	for _, e := range s.lost {
		s.population.Remove(e)
	}
}

// carries reports whether a body or agent can hold an anchor at a place in its frame. One who
// has fallen is no longer the capsule that had it, and a chunk may have lost that part.
func (s *System) carries(e ecs.Entity, at geom.Vec3) bool {
	table, row := s.w.Locate(e)
	if bulk := s.w.Bulk.At(table, row); bulk != nil {
		const leeway = 0.01 // m, since hulls only stand in for its fragments
		if c := s.w.Colliders[bulk.Collider]; slices.Contains(c.Gone, true) {
			distance, _, found := c.Shape.Nearest(at, at, leeway, c.Gone)
			return found && distance < leeway
		}
	}
	return table != nil && !table.Has(s.w.Fallen.ID())
}

// wakeCarriers keeps awake the bodies that a bond holds. One that slept would hang in the air when its rope was cut.
func (s *System) wakeCarriers(b *Bond) {
	for _, table := range b.Members.Tables() {
		for ties, row := s.tie.Column(table), 0; row < len(ties); row++ {
			if rigid := s.w.Rigid.Get(s.w.World, ties[row].Carrier); rigid != nil && rigid.Motion == state.Dynamic {
				if rigid.Rested = 0; rigid.Asleep {
					s.w.Wake(ties[row].Carrier)
				}
			}
		}
	}
}

// findMates joins the particles that are welded together.
func (s *System) findMates() {
	for slot := range int32(len(s.cloth.Mates)) {
		s.w.Motes.Mate[slot], s.cloth.Mates[slot] = slot, slot
	}
	for _, b := range s.bonds {
		if b.Type != Weld || !b.active() {
			continue
		}
		for _, table := range b.Members.Tables() {
			for ties, row := s.tie.Column(table), 0; row < len(ties); row++ {
				s.mate(ties[row].Point, ties[row].Spot.Corners[0])
			}
		}
	}
}

func (s *System) mate(a, b int32) {
	lowest, rings := s.w.Motes.Mate, s.cloth.Mates
	if lowest[a] == lowest[b] {
		return
	}
	least := min(lowest[a], lowest[b])
	rings[a], rings[b], lowest[a] = rings[b], rings[a], least
	for slot := rings[a]; slot != a; slot = rings[slot] {
		lowest[slot] = least
	}
}
