package random

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// Wave returns smooth noise in [-1, 1] that takes a new value at each whole t.
func (k Key) Wave(t float64) float64 {
	cell, offset := lattice(t)
	return geom.Lerp(k.With(cell).Between(-1, 1), k.With(cell+1).Between(-1, 1), fade(offset))
}

// Noise returns gradient noise in [-1, 1] with features about 1 across (Perlin 2002).
func (k Key) Noise(p geom.Vec3) float64 {
	// The noise is 0 at every lattice point; the shift keeps round numbers off them.
	x, dx := lattice(p.X + 0.37)
	y, dy := lattice(p.Y + 0.61)
	z, dz := lattice(p.Z + 0.19)
	var corner [8]float64
	for c := range uint64(8) {
		i, j, l := c&1, c>>1&1, c>>2
		key := k.With(x + i).With(y + j).With(z + l)
		slope := geom.Vec3{X: key.Between(-1, 1), Y: (key << 20).Between(-1, 1), Z: (key << 40).Between(-1, 1)}
		corner[c] = slope.Dot(geom.Vec3{X: dx - float64(i), Y: dy - float64(j), Z: dz - float64(l)})
	}
	for n, t := range [3]float64{fade(dx), fade(dy), fade(dz)} {
		for c := range 4 >> n {
			corner[c] = geom.Lerp(corner[2*c], corner[2*c+1], t)
		}
	}
	return geom.Clamp(float64(1.5*corner[0]), -1, 1)
}

func lattice(x float64) (cell uint64, offset float64) {
	whole := math.Floor(x)
	return uint64(geom.Int32(whole)), float64(x) - whole
}

// fade rises from 0 to 1 with no slope or curvature at either end.
func fade(t float64) float64 {
	return float64(t * t * t * (float64(t*(float64(6*t)-15)) + 10))
}
