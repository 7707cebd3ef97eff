package shape

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// site is a point on an integer lattice, or a vector between two. On a lattice the
// side of a plane is known exactly, so coplanar points cannot contradict each other.
type site struct{ x, y, z int64 }

const latticeBits = 29 // keeps a cross product within 60 bits

// snap puts points on a lattice that spans their box. Its step is a power of two,
// so points that are coplanar in round numbers stay so.
func snap(points []geom.Vec3, box geom.Box) []site {
	size := box.Size()
	_, exponent := math.Frexp(max(size.X, size.Y, size.Z))
	steps := func(x float64) int64 { return int64(math.Round(math.Ldexp(x, latticeBits-exponent))) }
	sites := make([]site, len(points))
	for i, p := range points {
		p = p.Sub(box.Min)
		sites[i] = site{steps(p.X), steps(p.Y), steps(p.Z)}
	}
	return sites
}

func (a site) sub(b site) site { return site{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a site) cross(b site) site {
	return site{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func (a site) length() float64 {
	return geom.Vec3{X: float64(a.x), Y: float64(a.y), Z: float64(a.z)}.Len()
}

// dot multiplies a cross product by a lattice vector. That takes 90 bits, so it is
// summed in two halves; the result is rounded, but its sign is exact.
func (a site) dot(b site) float64 {
	const bits, mask = 31, 1<<31 - 1
	low := (a.x&mask)*b.x + (a.y&mask)*b.y + (a.z&mask)*b.z
	high := (a.x>>bits)*b.x + (a.y>>bits)*b.y + (a.z>>bits)*b.z + low>>bits
	return float64(float64(high)*(1<<bits)) + float64(low&mask)
}
