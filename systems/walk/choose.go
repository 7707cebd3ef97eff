package walk

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/state"
)

// chooser is a walker that is about to hop.
type chooser struct {
	hop      *components.Hop
	leg      *leg
	urge     *state.Urge
	course   *state.Course
	key      random.Key
	priority uint32 // no two are the same
	link     int32  // that it has claimed in this round; none once it is decided

	nearer, further uint64 // a bit for each link: where it leads, by the way to its quarry
}

const (
	none     = -1
	partSize = 1024
)

var choosing = random.Named("hop")

// Choose begins a hop for each walker that has landed. In each round all who are
// undecided claim their best free face at once. The best priority wins a face,
// and the losers pick again, so there are no more rounds than a face has sides.
func (s *System) Choose() {
	for _, s.garden = range s.order {
		s.gather()
		if len(s.choosers) == 0 {
			continue
		}
		s.garden.Survey()
		s.chase.measure()
		for len(s.choosers) > 0 {
			s.garden.round++
			if s.garden.round == 0 {
				clear(s.garden.claims) // after 2³² rounds, old claims would seem new
				continue
			}
			parts := (len(s.choosers) + partSize - 1) / partSize
			s.world.Pool.Run(parts, s.propose)
			s.world.Pool.Run(parts, s.settle)
			s.choosers = slices.DeleteFunc(s.choosers, func(c chooser) bool { return c.link == none })
		}
	}
}

func (s *System) gather() {
	w := s.world
	s.choosers = s.choosers[:0]
	luck := w.Seed.For(choosing).With(uint64(w.Clock.Tick))
	for _, g := range s.garden.groups {
		for _, t := range g.Tables() {
			base, _ := w.Roamers.Ordinal(t, 0)
			hops, walkers, legs, who := w.Hop.Column(t), w.Walker.Column(t), s.leg.Column(t), w.Identity.Column(t)
			courses := w.Course.Column(t)
			for row := range hops {
				if hops[row].Ticks != 0 {
					continue
				}
				hops[row].Ticks = int32(min(max(w.Ticks(walkers[row].HopTime), 1), math.MaxInt32))
				s.choosers = append(s.choosers, chooser{
					hop: &hops[row], leg: &legs[row], urge: &w.Urges[base+row], course: &courses[row],
					key: g.Key.With(uint64(who[row].Index)).For(luck), priority: shuffle(uint32(who[row].ID), luck),
				})
			}
		}
	}
}

// shuffle is a permutation of 32 bits. It differs from hop to hop, so nobody always loses.
func shuffle(n uint32, luck random.Key) uint32 {
	n = (n ^ uint32(luck)) * 0x9e3779b1
	n = (n ^ n>>15 + uint32(luck>>32)) * 0x85ebca6b
	return n ^ n>>16
}

func (s *System) part(part int) []chooser {
	return s.choosers[part*partSize : min((part+1)*partSize, len(s.choosers))]
}

func (g *garden) claim(c *chooser) uint64 { return uint64(g.round)<<32 | uint64(c.priority) }

func (s *System) proposePart(_, part int) {
	g, choosers := s.garden, s.part(part)
	for i := range choosers {
		c := &choosers[i]
		c.link = g.best(c)
		if c.link == none {
			continue
		}
		claims, claim := &g.claims[g.Links(c.hop.Face)[c.link].Face], g.claim(c)
		for old := claims.Load(); old < claim && !claims.CompareAndSwap(old, claim); {
			old = claims.Load()
		}
	}
}

func (s *System) settlePart(_, part int) {
	g, choosers := s.garden, s.part(part)
	for i := range choosers {
		c := &choosers[i]
		if c.link == none {
			continue
		}
		if link := g.Links(c.hop.Face)[c.link]; g.claims[link.Face].Load() == g.claim(c) {
			g.held[link.Face], c.hop.Next, c.link = g.mark, link.Face, none
			c.leg.Via, c.leg.To = g.Crossing(link), g.stop(link.Face)
		}
	}
}

// What counts in choosing a face. A hop nearer to a lone target outweighs any
// direction, chance only breaks ties, and nothing outweighs turning back.
const (
	directionWeight = 0.45
	chanceWeight    = 0.01
	turningBack     = -10
)

// best returns the link to the free face that a walker likes most, or none to wait.
func (g *garden) best(c *chooser) int32 {
	way := geom.Vec3{}
	if c.urge.Will == state.Steered {
		// One that is within reach of its target goes on to the very face, if there is a way.
		way = c.urge.Preferred.Unit()
		if way == (geom.Vec3{}) && (c.nearer == 0 || c.urge.Pull <= 0.5) {
			return none
		}
	}
	best, highest := int32(none), math.Inf(-1)
	for i, link := range g.Links(c.hop.Face) {
		if !g.free(link.Face) {
			continue
		}
		score := float64(c.key.With(uint64(i)).Unit() * chanceWeight)
		if c.urge.Will == state.Steered {
			gain := float64(int(c.nearer>>i&1) - int(c.further>>i&1))
			along := g.Centres[link.Face].Sub(c.leg.From.At).Unit().Dot(way)
			score += float64(gain*c.urge.Pull) + float64(along*directionWeight)
		}
		if link.Face == c.hop.Last {
			score += turningBack
		}
		if score > highest {
			best, highest = int32(i), score
		}
	}
	return best
}
