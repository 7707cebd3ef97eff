package rigid

import (
	"math/bits"

	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/rigid/internal/model"
)

// schedule sorts contacts into colours, within which no two move the same body.
// So the lanes and threads that share a colour cannot change its result.
type schedule struct {
	contacts []contact
	colours  []colour
	batches  []model.Batch
	seats    [][model.Width]int32 // the contact in each lane of each batch, or -1

	taken   []uint64 // by solid: the colours that it has in this round
	waiting []int32
}

// contact is a manifold that moves a body.
type contact struct {
	a, b           int32
	motionA        int32 // a, unless that grows
	pair, manifold int32
	colour, points int32
	sort           int32 // those of one sort share batches
	// closing holds how fast each point was closing as the tick began, and blows the impulse that it then took.
	closing, blows [4]float32
	struck         bool // some point was closing, and took an impulse
}

// colour is a run of batches.
type colour struct {
	start, end int
	firm       bool     // its contacts are with what cannot move
	next       [8]int32 // by sort: first a count, and then the next seat
}

func (s *System) listContacts() {
	w := s.w
	s.contacts = s.contacts[:0]
	for i := range *w.Pairs {
		pair := &(*w.Pairs)[i]
		if pair.Count == 0 || s.motions[pair.A].PerMass == 0 && s.motions[pair.B].PerMass == 0 {
			continue
		}
		s.bodies[pair.A].borne, s.bodies[pair.B].borne = true, true
		for m := pair.First; m < pair.First+pair.Count; m++ {
			manifold := &(*w.Manifolds)[m]
			s.contacts = append(s.contacts, contact{a: pair.A, motionA: pair.A, b: pair.B, pair: int32(i), manifold: m, points: manifold.Count, sort: sortOf(manifold)})
			if w.Solids[pair.A].Growth != 0 {
				s.standIn(&s.contacts[len(s.contacts)-1])
			}
		}
	}
}

// sortOf tells manifolds apart by their points, so that few batches solve spare ones,
// and by whether they bear a load. Most in rubble do not, and a batch of those is only watched.
func sortOf(m *state.Manifold) int32 {
	if holds(m) {
		return 3 + m.Count
	}
	return m.Count - 1
}

// colour fills the schedule. Contacts with what cannot move come last, and so
// have the last word: nothing is pressed through the ground.
func (s *System) colour() {
	s.colours, s.taken = s.colours[:0], reuse.Resized(s.taken, len(s.motions))
	for _, firm := range [...]bool{false, true} {
		s.waiting = s.waiting[:0]
		for i := range s.contacts {
			if c := &s.contacts[i]; firm == (s.motions[c.a].PerMass == 0 || s.motions[c.b].PerMass == 0) {
				s.waiting = append(s.waiting, int32(i))
			}
		}
		for len(s.waiting) > 0 {
			s.colourRound(firm)
		}
	}
	s.seat()
}

// colourRound gives each waiting contact the first of 64 new colours that its bodies have free, if any.
func (s *System) colourRound(firm bool) {
	clear(s.taken)
	first, left := len(s.colours), s.waiting[:0]
	for _, i := range s.waiting {
		c := &s.contacts[i]
		free := bits.TrailingZeros64(^(s.taken[c.a] | s.taken[c.b]))
		if free == 64 {
			left = append(left, i)
			continue
		}
		for _, solid := range [...]int32{c.a, c.b} {
			if s.motions[solid].PerMass != 0 {
				s.taken[solid] |= 1 << free
			}
		}
		if c.colour = int32(first + free); int(c.colour) == len(s.colours) {
			s.colours = append(s.colours, colour{firm: firm})
		}
		s.colours[c.colour].next[c.sort]++
	}
	s.waiting = left
}

// seat deals the contacts into lanes, sort by sort.
func (s *System) seat() {
	batches := 0
	for i := range s.colours {
		c, seat := &s.colours[i], int32(batches*model.Width)
		for sort := len(c.next) - 1; sort >= 0; sort-- {
			c.next[sort], seat = seat, seat+c.next[sort]
		}
		c.start, c.end = batches, parallel.Grain(model.Width).Parts(int(seat))
		batches = c.end
	}
	s.batches, s.seats = reuse.Resized(s.batches, batches), reuse.Resized(s.seats, batches)
	for _, c := range s.colours {
		s.seats[c.end-1] = [model.Width]int32{-1, -1, -1, -1, -1, -1, -1, -1}
	}
	for i := range s.contacts {
		next := &s.colours[s.contacts[i].colour].next[s.contacts[i].sort]
		s.seats[*next/model.Width][*next%model.Width] = int32(i)
		*next++
	}
}

// kernel does one thing to each of some batches.
type kernel func(batches []model.Batch, motions []model.Motion, pass *model.Pass)

var warm, solve, advance = kernels()

// sweep is a kernel at work.
type sweep struct {
	kernel  kernel
	batches []model.Batch
	pass    *model.Pass
}

func (s *System) sweepColours(k kernel, soft, firm *model.Pass) {
	for i := range s.colours {
		c, pass := &s.colours[i], soft
		if c.firm {
			pass = firm
		}
		s.sweep(k, s.batches[c.start:c.end], pass)
	}
}

const batchesPerSweep parallel.Grain = 32

func (s *System) sweep(k kernel, batches []model.Batch, pass *model.Pass) {
	s.sweeping = sweep{k, batches, pass}
	s.w.Pool.Run(batchesPerSweep.Parts(len(batches)), s.jobs.sweep)
}

func (s *System) sweepPart(_, part int) {
	w := &s.sweeping
	w.kernel(parallel.Part(batchesPerSweep, part, w.batches), s.motions, w.pass)
}
