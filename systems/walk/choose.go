package walk

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/state"
)

// election is the scratch with which a garden's walkers share out its free faces.
type election struct {
	choosers []chooser       // each span's start at its first ordinal
	leanings []leaning       // by ordinal
	parties  []party         // by span
	claims   []atomic.Uint64 // by cell: the round, above the best priority in it
	round    uint32

	gather, propose, settle func()
}

// party is those of a span that have yet to get a face.
type party struct {
	choosers []chooser
	chasers  []radix.Item // the ordinals of those that began with a target, by its cell
}

// chooser is a walker that is about to hop.
type chooser struct {
	dice     random.Key
	priority uint32 // no two are the same
	row      int32

	last       int32 // the cell where it was before, or none
	first, end int32 // its ways
	way, to    int32 // that it claims in this round, and the cell there; at first, its own
	steered    bool  // it has a leaning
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
		g.leanings, g.chasers = reuse.Resized(g.leanings, g.sweep.Len), reuse.Resized(g.chasers, g.sweep.Len)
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

// These jobs are several short loops, and not one long one, so that the
// processor waits for the memory of many walkers at once.

func (g *garden) gatherSpan(_ int, _ *formula.Context, span *state.Span) {
	w, t := g.system.world, span.Table
	hops, walkers, who := w.Hop.Column(t), w.Walker.Column(t), w.Identity.Column(t)
	choosers := g.choosers[span.Base+span.Start:][:0]
	for row := span.Start; row < span.End; row++ {
		if hops[row].Ticks == 0 {
			choosers = append(choosers, chooser{row: int32(row)})
		}
	}
	cells, starts := g.cells, g.starts
	for i := range choosers {
		choosers[i].to = cells[hops[choosers[i].row].Face]
	}
	for i := range choosers {
		c := &choosers[i]
		c.first, c.end = starts[c.to], starts[c.to+1]
	}
	for i := range choosers {
		c := &choosers[i]
		if c.last = hops[c.row].Last; c.last != none {
			c.last = cells[c.last]
		}
	}
	luck, time, ticks := w.Seed.For(choosing).With(uint64(w.Clock.Tick)), 0.0, int32(1)
	key := span.Group.Key.For(luck)
	for i := range choosers {
		c := &choosers[i]
		if walker := &walkers[c.row]; walker.HopTime != time {
			time, ticks = walker.HopTime, int32(min(max(w.Ticks(walker.HopTime), 1), math.MaxInt32))
		}
		hops[c.row].Ticks, c.dice, c.priority = ticks, key.With(uint64(who[c.row].Index)), shuffle(uint32(who[c.row].ID), luck)
	}
	if g.parties[span.Number] = (party{choosers: choosers}); span.Group.Steered {
		g.lean(span)
	}
}

// shuffle is a permutation of 32 bits. It differs from hop to hop, so nobody always loses.
func shuffle(n uint32, luck random.Key) uint32 {
	n = (n ^ uint32(luck)) * 0x9e3779b1
	n = (n ^ n>>15 + uint32(luck>>32)) * 0x85ebca6b
	return n ^ n>>16
}

func (g *garden) claim(c *chooser) uint64 { return uint64(g.round)<<32 | uint64(c.priority) }

func (g *garden) proposeSpan(_ int, _ *formula.Context, span *state.Span) {
	p := &g.parties[span.Number]
	choosers, neighbours, headings, claims := p.choosers, g.neighbours, g.headings, g.claims
	// These two loops only fetch what pick will read.
	for i := range choosers {
		if c := &choosers[i]; c.first < c.end {
			c.to = neighbours[c.first]
		}
	}
	for i := 0; i < len(choosers) && span.Group.Steered; i++ {
		if c := &choosers[i]; c.first < c.end {
			c.way = int32(headings[c.first].x ^ headings[c.end-1].z)
		}
	}
	hopeful, leanings := choosers[:0], g.leanings[span.Base:]
	for i := range choosers {
		if c := &choosers[i]; !g.pick(c, &leanings[c.row]) {
			c.to = none
		}
	}
	for i := range choosers {
		if choosers[i].to != none {
			hopeful = append(hopeful, choosers[i])
		}
	}
	p.choosers = hopeful
	for i := range hopeful {
		claims[hopeful[i].to].Load() // a fetch too, since no read overtakes an atomic write
	}
	for i := range hopeful {
		best, claim := &claims[hopeful[i].to], g.claim(&hopeful[i])
		for old := best.Load(); old < claim && !best.CompareAndSwap(old, claim); {
			old = best.Load()
		}
	}
}

// settleSpan gives the winners their faces, and leaves only the losers in the party.
func (g *garden) settleSpan(_ int, _ *formula.Context, span *state.Span) {
	type win struct{ row, way, to int32 }
	var room [state.SpanRows]win
	p, wins := &g.parties[span.Number], room[:0]
	losers := p.choosers[:0]
	for i := range p.choosers {
		if c := &p.choosers[i]; g.claims[c.to].Load() == g.claim(c) {
			wins = append(wins, win{c.row, c.way, c.to})
		} else {
			losers = append(losers, *c)
		}
	}
	p.choosers = losers
	hops, legs := g.system.world.Hop.Column(span.Table), g.system.leg.Column(span.Table)
	for _, w := range wins {
		g.held[w.to], hops[w.row].Next = true, g.faces[w.to]
	}
	crossings, stops := g.crossings, g.stops
	for _, w := range wins {
		legs[w.row].Via = crossings[w.way]
	}
	for _, w := range wins {
		// This only fetches both ends. A copy of the whole takes several times the instructions.
		to, stop := &legs[w.row].To, &stops[w.to]
		to.At.X, to.Size = stop.At.X, stop.Size
	}
	for _, w := range wins {
		legs[w.row].To = stops[w.to]
	}
}

// What counts in choosing a face. A hop nearer to a lone target outweighs any
// direction, chance only breaks ties, and nothing outweighs turning back.
const (
	chanceBits      = 16
	hopWeight       = 100 << chanceBits
	directionWeight = 45 << chanceBits
	turningBack     = -10 * hopWeight
	barred          = -100 * hopWeight // for a face that is held
)

func one(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// pick finds the free face that a walker likes most, or reports that it is to wait.
func (g *garden) pick(c *chooser, l *leaning) bool {
	if c.steered && l.stands() {
		return false
	}
	// A rank holds its way below its score, so a plain maximum finds the best, with no branch to mispredict.
	highest, held, dice := int64(math.MinInt64), g.held, uint64(c.dice)
	for i, cell := range g.neighbours[c.first:c.end] {
		way := int(c.first) + i
		dice *= 0xd1342543de82ef95 // Steele and Vigna 2021
		score := int64(dice >> (64 - chanceBits))
		if c.steered {
			gain := int64(l.nearer>>(i&63)&1) - int64(l.further>>(i&63)&1)
			score += gain*int64(l.pull) + g.headings[way].dot(l.heading)*directionWeight>>(2*headingBits)
		}
		score += one(cell == c.last)*turningBack + one(held[cell])*barred
		highest = max(highest, score<<32|int64(way))
	}
	if highest>>32 < barred/2 {
		return false
	}
	c.way, c.to = int32(highest), g.neighbours[int32(highest)]
	return true
}
