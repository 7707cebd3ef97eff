package touch

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
)

type box struct{ low, high f32.Vec }

func (b *box) add(p f32.Vec) {
	b.low = f32.Vec{X: f32.Lesser(b.low.X, p.X), Y: f32.Lesser(b.low.Y, p.Y), Z: f32.Lesser(b.low.Z, p.Z)}
	b.high = f32.Vec{X: f32.Greater(b.high.X, p.X), Y: f32.Greater(b.high.Y, p.Y), Z: f32.Greater(b.high.Z, p.Z)}
}

func (b box) grown(margin float32) box {
	all := f32.Vec{X: margin, Y: margin, Z: margin}
	return box{b.low.Sub(all), b.high.Add(all)}
}

func (b *box) middle() f32.Vec { return b.low.Add(b.high).Scale(0.5) }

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
