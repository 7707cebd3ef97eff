package touch

import (
	"github.com/jostle/jostle/internal/f32"
)

// watch is a particle and the triangles that it comes near, or a segment and another.
type watch struct {
	piece
	first, end int32 // its rivals, in its patch's
	count      int32
	contacts   [3]contact
}

// rival is a piece of a soft thing.
type rival struct {
	*piece
	of *thing
}

// listWatches makes a patch's, for the rest of the tick.
func (s *System) listWatches(v *worker, p *patch) {
	p.watches, p.rivals = p.watches[:0], p.rivals[:0]
	if len(p.near) == 0 {
		return
	}
	if len(v.beside) != len(s.grains) {
		v.beside = make([]bool, len(s.grains))
	}
	for _, slot := range p.points {
		if s.motes.Collides[slot] {
			s.watchPoint(v, p, slot)
		}
	}
	strands, balls := p.strands(false)
	for i := range strands {
		s.watchStrand(v, p, &strands[i], balls[i])
	}
}

// strands returns the segments of a patch that collide as such: a string's, and a
// cloth's borders, which could else slip between each other's particles. A string meets all edges.
func (p *patch) strands(all bool) ([]piece, []ball) {
	switch {
	case p.strung():
		return p.pieces, p.balls
	case all:
		return p.edges, p.rimBalls
	}
	return p.edges[:p.rim], p.rimBalls
}

// reaches reports whether a ball, given from a patch's origin, may enter it.
func (s *System) reaches(b *ball, q *patch) bool {
	to := b.from.Plus(b.pace, s.end)
	first, last := box{b.from, b.from}.grown(b.radius), box{to, to}.grown(b.radius)
	return q.first.sides(&first, f32.Vec{})&q.last.sides(&last, f32.Vec{}) == 0
}

func (v *worker) mark(p *patch, slot int32, beside bool) {
	for _, own := range p.piecesAt(slot) {
		for _, other := range p.whole[own].slots {
			v.beside[other] = beside
		}
	}
}

func (s *System) watchPoint(v *worker, p *patch, slot int32) {
	// The triangles that touch its own are left to its bend stiffness.
	first := len(p.rivals)
	v.mark(p, slot, true)
	b := ball{radius: s.motes.Radius[slot] + p.leeway}
	for _, q := range p.near {
		if b.from, b.pace = s.path(slot, q.origin); q.strung() || !s.reaches(&b, q) {
			continue
		}
		for i := range q.balls {
			if slots := &q.pieces[i].slots; b.meets(&q.balls[i], s.now, s.end) &&
				!v.beside[slots[0]] && !v.beside[slots[1]] && !v.beside[slots[2]] && !s.mated(slot, slots) {
				p.rivals = append(p.rivals, rival{&q.pieces[i], q.thing})
			}
		}
	}
	v.mark(p, slot, false)
	s.addWatch(v, p, piece{[3]int32{slot, slot, slot}, 1}, first)
}

func (s *System) watchStrand(v *worker, p *patch, strand *piece, own ball) {
	for _, q := range p.near {
		b := own
		if b.from = own.from.Add(f32.Narrow(p.origin.Sub(q.origin))); q.strung() && !p.strung() || !s.reaches(&b, q) {
			continue
		}
		others, balls := q.strands(p.strung())
		for i := range others {
			slots := &others[i].slots
			mutual := p.strung() == q.strung() // then only one of the two watches
			if mutual && slots[0] < strand.slots[0] || !b.meets(&balls[i], s.now, s.end) || s.mated(strand.slots[0], slots) || s.mated(strand.slots[1], slots) {
				continue
			}
			p.rivals = append(p.rivals, rival{&others[i], q.thing})
			s.addWatch(v, p, *strand, len(p.rivals)-1)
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
	p.watches = append(p.watches, watch{piece: own, first: int32(first), end: int32(len(p.rivals))})
	if !s.choose(v, p, &p.watches[len(p.watches)-1]) {
		p.watches, p.rivals = p.watches[:len(p.watches)-1], p.rivals[:first]
	}
}
