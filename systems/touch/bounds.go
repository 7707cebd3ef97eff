package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
)

type box struct{ low, high f32.Vec }

func (b *box) add(p f32.Vec) {
	b.low = f32.Vec{X: min(b.low.X, p.X), Y: min(b.low.Y, p.Y), Z: min(b.low.Z, p.Z)}
	b.high = f32.Vec{X: max(b.high.X, p.X), Y: max(b.high.Y, p.Y), Z: max(b.high.Z, p.Z)}
}

func (b box) grown(margin float32) box {
	all := f32.Vec{X: margin, Y: margin, Z: margin}
	return box{b.low.Sub(all), b.high.Add(all)}
}

func (b box) from(origin geom.Vec3) geom.Box {
	return geom.Box{Min: origin.Add(b.low.Wide()), Max: origin.Add(b.high.Wide())}
}

// sides returns a bit for each side of b that c, when shifted, is wholly beyond.
// Boxes that move evenly do not meet if they have such a bit at both ends of the time.
func (b *box) sides(c *box, shift f32.Vec) uint8 {
	low, high := c.low.Add(shift), c.high.Add(shift)
	return bit(low.X > b.high.X) | bit(low.Y > b.high.Y)<<1 | bit(low.Z > b.high.Z)<<2 |
		bit(high.X < b.low.X)<<3 | bit(high.Y < b.low.Y)<<4 | bit(high.Z < b.low.Z)<<5
}

func bit(holds bool) uint8 {
	if holds {
		return 1
	}
	return 0
}

// ball is a sphere that moves evenly, and holds a piece for the rest of the tick.
type ball struct {
	from, pace f32.Vec
	radius     float32
}

// ballOf returns a piece's, from an origin. It is negative if the piece does not collide.
func (s *System) ballOf(t *thing, piece *piece, origin geom.Vec3) (b ball) {
	var from, pace [3]f32.Vec
	var thickness, far float32
	for i, slot := range piece.used() {
		if !s.motes.Collides[slot] {
			return ball{radius: -1e30}
		}
		from[i], pace[i] = s.path(slot, origin)
		b.from, b.pace, thickness = b.from.Add(from[i]), b.pace.Add(pace[i]), max(thickness, s.motes.Radius[slot])
	}
	b.from, b.pace = b.from.Scale(1/float32(piece.corners)), b.pace.Scale(1/float32(piece.corners))
	for i := range piece.corners {
		off, gain := from[i].Sub(b.from), pace[i].Sub(b.pace)
		far = max(far, square(off.Plus(gain, s.now)), square(off.Plus(gain, s.end)))
	}
	b.radius = f32.Sqrt(far) + thickness + t.leeway
	return b
}

// meets reports whether two balls do so between two times.
func (b *ball) meets(c *ball, now, end float32) bool {
	const tiny = 1e-30
	off, gain, reach := c.from.Sub(b.from), c.pace.Sub(b.pace), b.radius+c.radius
	time := min(max(-off.Dot(gain)/(square(gain)+tiny), now), end)
	return square(off.Plus(gain, time)) < reach*f32.Abs(reach)
}

// enclose finds the balls of a patch that others are near.
func (s *System) enclose(_ *worker, p *patch) {
	p.enclosed, p.balls, p.rimBalls = true, p.balls[:0], p.rimBalls[:0]
	for i := range p.pieces {
		p.balls = append(p.balls, s.ballOf(p.thing, &p.pieces[i], p.origin))
	}
	for i := range p.edges {
		if i < p.rim || s.stringy {
			p.rimBalls = append(p.rimBalls, s.ballOf(p.thing, &p.edges[i], p.origin))
		}
	}
}
