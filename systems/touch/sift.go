package touch

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/touch/internal/model"
)

//go:generate go run ./internal/gen -out sift_amd64.s

// siftPlain returns a bit for each ball that meets the query's. There are at most 64.
func siftPlain(blocks []model.Block, q *model.Query) (hits uint64) {
	for i := range len(blocks) * model.Width {
		b, lane := &blocks[i/model.Width], i%model.Width
		off, gain := q.From.Sub(b.From.Get(lane)), q.Pace.Sub(b.Pace.Get(lane))
		time := f32.Lesser(f32.Greater(off.Dot(gain)/(-model.Tiny-square(gain)), q.Now), q.End)
		rest, reach := q.Rest.Sub(b.Rest.Get(lane)), q.Radius+b.Radius[lane]
		if square(off.Plus(gain, time)) < f32.Lesser(reach*f32.Abs(reach), square(rest)*q.Nearer) {
			hits |= 1 << i
		}
	}
	return hits
}

// nothing is the radius of a ball that meets no other.
const nothing = -1e18

// ballRound returns the ball of some of a patch's particles.
func (s *System) ballRound(p *patch, slots []int32) (b model.Ball) {
	var thickness, far float32
	for _, slot := range slots {
		from, pace := s.path(slot, p.origin)
		b.From, b.Pace, b.Rest = b.From.Add(from), b.Pace.Add(pace), b.Rest.Add(f32.Narrow(p.rest(slot).Sub(p.Laid[0])))
		thickness = f32.Greater(thickness, s.motes.Radius[slot])
	}
	share := 1 / float32(len(slots))
	b.From, b.Pace, b.Rest = b.From.Scale(share), b.Pace.Scale(share), b.Rest.Scale(share)
	for _, slot := range slots {
		from, pace := s.path(slot, p.origin)
		off, gain := from.Sub(b.From), pace.Sub(b.Pace)
		far = f32.Greater(f32.Greater(square(off.Plus(gain, s.now)), square(off.Plus(gain, s.end))), far)
	}
	b.Radius = f32.Sqrt(far) + thickness + p.leeway
	return b
}

// ballOf returns a piece's, which meets nothing unless all its particles collide.
func (s *System) ballOf(p *patch, piece *piece) model.Ball {
	if on := s.motes.Collides; on[piece.slots[0]] && on[piece.slots[1]] && on[piece.slots[2]] {
		return s.ballRound(p, piece.used())
	}
	return model.Ball{Radius: nothing}
}

// enclose finds the balls of a patch that others are near.
func (s *System) enclose(_ *worker, p *patch) {
	p.ridges, p.creases = p.ridges[:0], p.creases[:0]
	for i := 0; i < len(p.edges) && p.Stuff == state.Cloth; i++ {
		flatness := s.flatness(p, i)
		if s.stands(p, i, flatness) {
			p.ridges = append(p.ridges, p.edges[i])
		}
		if flatness < 0 {
			p.creases = append(p.creases, int32(i))
		}
	}
	p.enclosed, p.ball = true, s.ballRound(p, p.slots)
	p.balls, p.ridgeBalls = s.blocksOf(p.balls[:0], p, p.pieces), s.blocksOf(p.ridgeBalls[:0], p, p.ridges)
	if s.stringy {
		p.edgeBalls = s.blocksOf(p.edgeBalls[:0], p, p.edges)
	}
}

// stands reports whether an edge is a border, or is folded so sharply that another such could
// reach it between the particles. Flatter ones are held off by their ends.
func (s *System) stands(p *patch, edge int, flatness float32) bool {
	// Thin cloth can fold sharply within its leeway. Once it has left a forecast, it is not trusted to stay flat.
	const thin = 0.5
	chord := min(0.75*s.motes.Radius[p.edges[edge].slots[0]]/p.leeway, 1)
	cosine := 1 - float32(chord*chord/2)
	return p.wings[edge][0] == p.wings[edge][1] || chord < thin && p.shaken || flatness < cosine*cosine
}

// flatness returns the signed square of the cosine of an edge's fold, at its sharpest in the spell.
func (s *System) flatness(p *patch, edge int) float32 {
	ends, wings, least := &p.edges[edge].slots, p.wings[edge], float32(1)
	if wings[0] == wings[1] {
		return least
	}
	a, paceA := s.path(ends[0], p.origin)
	b, paceB := s.path(ends[1], p.origin)
	c, paceC := s.path(wings[0], p.origin)
	d, paceD := s.path(wings[1], p.origin)
	for _, time := range [...]float32{s.now, s.end} {
		from := a.Plus(paceA, time)
		along := b.Plus(paceB, time).Sub(from)
		one, other := along.Cross(c.Plus(paceC, time).Sub(from)), d.Plus(paceD, time).Sub(from).Cross(along)
		agree := one.Dot(other)
		least = f32.Lesser(agree*f32.Abs(agree)/(square(one)*square(other)), least) // which passes over 0/0
	}
	return least
}

func (s *System) blocksOf(blocks []model.Block, p *patch, pieces []piece) []model.Block {
	for i := range pieces {
		b := s.ballOf(p, &pieces[i])
		blocks = appendBall(blocks, i, &b)
	}
	return blocks
}

// appendBall adds a ball to blocks that hold so many.
func appendBall(blocks []model.Block, count int, b *model.Ball) []model.Block {
	lane := count % model.Width
	if lane == 0 {
		blocks = append(blocks, model.Block{Radius: [...]float32{nothing, nothing, nothing, nothing, nothing, nothing, nothing, nothing}})
	}
	to := &blocks[len(blocks)-1]
	to.From.Put(lane, b.From)
	to.Pace.Put(lane, b.Pace)
	to.Rest.Put(lane, b.Rest)
	to.Radius[lane] = b.Radius
	return blocks
}
