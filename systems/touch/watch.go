package touch

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/systems/touch/internal/model"
)

// mostRivals is how many pieces may be in reach of one. Without it, a thing that is crushed to a point pairs everything.
const mostRivals = 4096

// watch is a particle and the triangles that it comes near, or a segment and another.
type watch struct {
	piece
	first, end int32 // its rivals, in its patch's
	count      int32
	contacts   [3]contact
}

// rival is a piece of a soft thing.
type rival struct {
	piece
	of *thing
}

// listWatches makes a patch's, for the rest of the spell.
func (s *System) listWatches(v *worker, p *patch) {
	p.watches, p.rivals, p.swamped = p.watches[:0], p.rivals[:0], false
	if len(p.near) == 0 {
		return
	}
	v.begin(p, s.now, s.end)
	for _, slot := range p.points {
		if p.swamped = s.watchPoint(v, p, pointOf(slot)) > mostRivals; p.swamped {
			return
		}
	}
	strands, _ := p.strands(false)
	for i := range strands {
		if p.swamped = s.watchStrand(v, p, &strands[i]) > mostRivals; p.swamped {
			return
		}
	}
	for _, edge := range p.creases {
		s.watchCrease(v, p, edge)
	}
}

// giveUp fails the run for a patch that is swamped, and ends this tick's collisions.
func (s *System) giveUp(p *patch) {
	s.w.Fault(s.w.Context(0), p.Pos, fmt.Sprintf("a part of %s is in reach of more than the limit of %d faces and edges of soft things: "+
		"it is too thick, crushed or fast for so fine a mesh. Change that, or give it collide: false", p.Name, mostRivals))
	s.patches, s.busy, s.grounded = s.patches[:0], s.busy[:0], s.grounded[:0]
}

// strands returns the segments of a patch that collide as such: a string's, and a
// cloth's ridges, which could else slip between each other's particles. A string meets all edges.
func (p *patch) strands(all bool) ([]piece, []model.Block) {
	switch {
	case p.strung():
		return p.pieces, p.balls
	case all:
		return p.edges, p.edgeBalls
	}
	return p.ridges, p.ridgeBalls
}

// watchPoint and watchStrand return how many rivals they found.
func (s *System) watchPoint(v *worker, p *patch, point piece) (found int) {
	first := len(p.rivals)
	for _, near := range v.take(s.ballOf(p, &point)) {
		q := p.near[near]
		if q.strung() {
			continue
		}
		for hits := v.within(near, q.balls, p.akin(q)); hits != 0; hits &= hits - 1 {
			if face := &q.pieces[bits.TrailingZeros64(hits)]; !s.mated(point.slots[0], &face.slots) {
				p.rivals = append(p.rivals, rival{*face, q.thing})
			}
		}
	}
	if found = len(p.rivals) - first; found <= mostRivals {
		s.addWatch(v, p, point, first)
	}
	return found
}

func (s *System) watchStrand(v *worker, p *patch, strand *piece) (found int) {
	for _, near := range v.take(s.ballOf(p, strand)) {
		q := p.near[near]
		others, balls := q.strands(p.strung())
		if len(others) == 0 || q.strung() && !p.strung() {
			continue
		}
		for hits := v.within(near, balls, p.akin(q)); hits != 0; hits &= hits - 1 {
			other := &others[bits.TrailingZeros64(hits)]
			theirs := p.strung() == q.strung() && other.slots[0] < strand.slots[0] // only one of the two watches
			if !theirs && !s.mated(strand.slots[0], &other.slots) && !s.mated(strand.slots[1], &other.slots) {
				p.rivals = append(p.rivals, rival{*other, q.thing})
				s.addWatch(v, p, *strand, len(p.rivals)-1)
				found++
			}
		}
	}
	return found
}

// watchCrease keeps the two triangles of a sharp fold from swinging through each other.
// Their tips may well miss, and their other sides cross while they are too flat to be ridges.
func (s *System) watchCrease(v *worker, p *patch, edge int32) {
	ends, wings, on := &p.edges[edge].slots, p.wings[edge], s.motes.Collides
	for end := 0; end < 2 && on[ends[0]] && on[ends[1]] && on[wings[0]] && on[wings[1]]; end++ {
		own, other := segmentOf(ends[end], wings[0]), segmentOf(ends[1-end], wings[1])
		if !s.mated(own.slots[0], &other.slots) && !s.mated(own.slots[1], &other.slots) {
			p.rivals = append(p.rivals, rival{other, p.thing})
			s.addWatch(v, p, own, len(p.rivals)-1)
		}
	}
}

// mated reports whether a particle is one of some others, or is welded to one.
func (s *System) mated(slot int32, others *[3]int32) bool {
	mates := s.motes.Mate
	own := mates[slot]
	return own == mates[others[0]] || own == mates[others[1]] || own == mates[others[2]]
}

// addWatch sets a piece to watch the last of a patch's rivals, unless none of them can reach it.
func (s *System) addWatch(v *worker, p *patch, own piece, first int) {
	if first == len(p.rivals) {
		return
	}
	p.watches = slices.Grow(p.watches, 1)[:len(p.watches)+1]
	w := &p.watches[len(p.watches)-1]
	if w.piece, w.first, w.end = own, int32(first), int32(len(p.rivals)); !s.choose(v, p, w) {
		p.watches, p.rivals = p.watches[:len(p.watches)-1], p.rivals[:first]
	}
}
