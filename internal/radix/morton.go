package radix

import "github.com/jostle/jostle/components/geom"

const mortonBits = 10 // for each axis

// LastMorton is the largest key that Morton returns.
const LastMorton = 1<<(3*mortonBits) - 1

// Morton returns a point's place on a Z-shaped curve through a box. Any run of that curve is compact.
func Morton(p geom.Vec3, box geom.Box) uint64 {
	size := box.Size()
	p = box.Closest(p).Sub(box.Min).Scale((1<<mortonBits - 1) / max(size.X, size.Y, size.Z, 1e-300))
	return everyThird(p.X) | everyThird(p.Z)<<1 | everyThird(p.Y)<<2
}

// everyThird moves bit i of a number's whole part to bit 3i.
func everyThird(number float64) uint64 {
	x := uint64(geom.Int32(number))
	x = (x | x<<16) & 0x030000ff
	x = (x | x<<8) & 0x0300f00f
	x = (x | x<<4) & 0x030c30c3
	return (x | x<<2) & 0x09249249
}
