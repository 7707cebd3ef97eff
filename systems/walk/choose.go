package walk

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// election is the scratch with which a garden's walkers share out its free faces.
type election struct {
	choosers []chooser       // each span's start at its first ordinal
	parties  []party         // by span
	claims   []atomic.Uint64 // by cell: the round, above the best priority in it
	round    uint32

	gather, propose, settle func()
}

// party is those of a span that have yet to get a face.
type party struct {
	choosers []chooser
	chasers  int // how many of them began with a target
	first    int // of those, among all chasers
}

// chooser is a walker that is about to hop.
type chooser struct {
	urge     *state.Urge
	key      random.Key
	priority uint32 // no two are the same
	row      int32

	cell, last int32 // where it is, and where it was before, or none
	way        int32 // that it has claimed in this round, or none

	nearer, further uint64 // a bit for each neighbour: where it leads, by the way to its quarry
}

const none = -1

var choosing = random.Named("hop")

func (g *garden) openElection() {
	g.claims = make([]atomic.Uint64, len(g.held))
	g.gather, g.propose, g.settle = g.sweep.Job(g.gatherSpan), g.sweep.Job(g.proposeSpan), g.sweep.Job(g.settleSpan)
}

// Choose begins a hop for each walker that has landed. In each round all who are
// undecided claim their best free face at once. The best priority wins a face,
// and the losers pick again, so there are no more rounds than a face has sides.
func (s *System) Choose() {
	for _, g := range s.order {
		g.sweep.Cut()
		g.choosers, g.parties = reuse.Resized(g.choosers, g.sweep.Len), reuse.Resized(g.parties, len(g.sweep.Spans))
		if g.gather(); !g.undecided() {
			continue
		}
		g.Survey()
		g.adviseChasers()
		for g.undecided() {
			if g.round++; g.round == 0 {
				clear(g.claims) // after 2³² rounds, old claims would seem new
				continue
			}
			g.propose()
			g.settle()
		}
	}
}

func (g *garden) undecided() bool {
	return slices.ContainsFunc(g.parties, func(p party) bool { return len(p.choosers) > 0 })
}

func (g *garden) gatherSpan(_ int, _ *formula.Context, span *state.Span) {
	w, t := g.system.world, span.Table
	hops, walkers, who := w.Hop.Column(t), w.Walker.Column(t), w.Identity.Column(t)
	base, _ := w.Roamers.Ordinal(t, 0)
	luck := w.Seed.For(choosing).With(uint64(w.Clock.Tick))
	p := party{choosers: g.choosers[span.Base+span.Start:][:0]}
	for row := span.Start; row < span.End; row++ {
		hop, urge := &hops[row], &w.Urges[base+row]
		if hop.Ticks != 0 {
			continue
		}
		hop.Ticks = int32(min(max(w.Ticks(walkers[row].HopTime), 1), math.MaxInt32))
		last := hop.Last
		if last != none {
			last = g.cells[last]
		}
		p.choosers = append(p.choosers, chooser{
			urge: urge, row: int32(row), cell: g.cells[hop.Face], last: last,
			key: span.Group.Key.With(uint64(who[row].Index)).For(luck), priority: shuffle(uint32(who[row].ID), luck),
		})
		if urge.Pull != 0 {
			p.chasers++
		}
	}
	g.parties[span.Number] = p
}

// shuffle is a permutation of 32 bits. It differs from hop to hop, so nobody always loses.
func shuffle(n uint32, luck random.Key) uint32 {
	n = (n ^ uint32(luck)) * 0x9e3779b1
	n = (n ^ n>>15 + uint32(luck>>32)) * 0x85ebca6b
	return n ^ n>>16
}

func (g *garden) claim(c *chooser) uint64 { return uint64(g.round)<<32 | uint64(c.priority) }

// proposeSpan claims only once all have chosen, since no read of the surface can overtake an atomic write.
func (g *garden) proposeSpan(_ int, _ *formula.Context, span *state.Span) {
	choosers := g.parties[span.Number].choosers
	for i := range choosers {
		g.pick(&choosers[i])
	}
	for i := range choosers {
		if c := &choosers[i]; c.way != none {
			claims, claim := &g.claims[g.neighbours[c.way]], g.claim(c)
			for old := claims.Load(); old < claim && !claims.CompareAndSwap(old, claim); {
				old = claims.Load()
			}
		}
	}
}

// settleSpan gives the winners their faces, and leaves only the losers in the party.
func (g *garden) settleSpan(_ int, _ *formula.Context, span *state.Span) {
	p := &g.parties[span.Number]
	hops, legs, losers := g.system.world.Hop.Column(span.Table), g.system.leg.Column(span.Table), p.choosers[:0]
	for i := range p.choosers {
		c := &p.choosers[i]
		if c.way == none {
			continue
		}
		if cell := g.neighbours[c.way]; g.claims[cell].Load() == g.claim(c) {
			leg, to := &legs[c.row], &g.stops[cell]
			g.held[cell], hops[c.row].Next = true, to.Face
			leg.Via, leg.To = leg.From.At.Add(g.ways[c.way].crossing.Wide()), *to
		} else {
			losers = append(losers, *c)
		}
	}
	p.choosers = losers
}

// What counts in choosing a face. A hop nearer to a lone target outweighs any
// direction, chance only breaks ties, and nothing outweighs turning back.
const (
	directionWeight = 0.45
	chanceWeight    = 0.01
	turningBack     = -10
)

// pick finds the free face that a walker likes most, or none if it is to wait.
func (g *garden) pick(c *chooser) {
	c.way = none
	steered, heading := c.urge.Will == state.Steered, geom.Vec3{}
	if steered {
		// One that is within reach of its target goes on to the very face, if there is a way.
		heading = c.urge.Preferred.Unit()
		if heading == (geom.Vec3{}) && (c.nearer == 0 || c.urge.Pull <= 0.5) {
			return
		}
	}
	// A rank holds its way below its score, so a plain maximum finds the best, with no branch to mispredict.
	const grades, barred = 1 << 26, math.MinInt64
	highest, first := int64(barred), g.starts[c.cell]
	for i, cell := range g.around(c.cell) {
		score := float64(c.key.With(uint64(i)).Unit() * chanceWeight)
		if steered {
			gain := float64(int(c.nearer>>i&1) - int(c.further>>i&1))
			along := g.ways[int(first)+i].heading.Wide().Dot(heading)
			score += float64(gain*c.urge.Pull) + float64(along*directionWeight)
		}
		rank := int64(geom.Int32(score*grades))<<32 | int64(first+int32(i))
		if cell == c.last {
			rank += turningBack * grades << 32
		}
		if g.held[cell] {
			rank = barred
		}
		highest = max(highest, rank)
	}
	if highest != barred {
		c.way = int32(highest)
	}
}
