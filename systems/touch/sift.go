package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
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

// ballOf returns a piece's, from an origin.
func (s *System) ballOf(t *thing, piece *piece, origin geom.Vec3) (b model.Ball) {
	var from, pace [3]f32.Vec
	var thickness, far float32
	for i, slot := range piece.used() {
		if !s.motes.Collides[slot] {
			return model.Ball{Radius: nothing}
		}
		from[i], pace[i] = s.path(slot, origin)
		b.From, b.Pace, b.Rest = b.From.Add(from[i]), b.Pace.Add(pace[i]), b.Rest.Add(f32.Narrow(t.rest(slot).Sub(t.Rest[0])))
		thickness = f32.Greater(thickness, s.motes.Radius[slot])
	}
	share := 1 / float32(piece.corners)
	b.From, b.Pace, b.Rest = b.From.Scale(share), b.Pace.Scale(share), b.Rest.Scale(share)
	for i := range piece.corners {
		off, gain := from[i].Sub(b.From), pace[i].Sub(b.Pace)
		far = max(far, square(off.Plus(gain, s.now)), square(off.Plus(gain, s.end)))
	}
	b.Radius = f32.Sqrt(far) + thickness + t.leeway
	return b
}

// enclose finds the balls of a patch that others are near.
func (s *System) enclose(_ *worker, p *patch) {
	edges := p.edges[:p.rim]
	if s.stringy {
		edges = p.edges
	}
	p.enclosed, p.balls, p.edgeBalls = true, s.blocksOf(p.balls[:0], p, p.pieces), s.blocksOf(p.edgeBalls[:0], p, edges)
}

func (s *System) blocksOf(blocks []model.Block, p *patch, pieces []piece) []model.Block {
	for i := range pieces {
		if i%model.Width == 0 {
			blocks = append(blocks, model.Block{Radius: [...]float32{nothing, nothing, nothing, nothing, nothing, nothing, nothing, nothing}})
		}
		b, to, lane := s.ballOf(p.thing, &pieces[i], p.origin), &blocks[len(blocks)-1], i%model.Width
		to.From.Put(lane, b.From)
		to.Pace.Put(lane, b.Pace)
		to.Rest.Put(lane, b.Rest)
		to.Radius[lane] = b.Radius
	}
	return blocks
}
