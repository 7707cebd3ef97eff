package raster

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// withoutStrays leaves out the few small pieces that have flown or fallen far
// from all the rest, which are not worth standing back for.
func withoutStrays(pieces []instance) []instance {
	const share = 50 // one in so many may be a stray, at each end of each axis
	var xs, ys, zs []float64
	for i := range pieces {
		p := pieces[i].place(pieces[i].bounds.Centre())
		xs, ys, zs = append(xs, p.X), append(ys, p.Y), append(zs, p.Z)
	}
	if len(pieces) < share {
		return pieces
	}
	slices.Sort(xs)
	slices.Sort(ys)
	slices.Sort(zs)
	ranked := func(i int) geom.Vec3 { return geom.Vec3{X: xs[i], Y: ys[i], Z: zs[i]} }
	bulk := geom.Bound(ranked(len(pieces)/share), ranked(len(pieces)-1-len(pieces)/share))
	margin := 0.2 * bulk.Size().Len()
	return slices.DeleteFunc(slices.Clone(pieces), func(in instance) bool {
		centre := in.place(in.bounds.Centre())
		isSmall := in.place(in.bounds.Max).Sub(centre).Len() < margin/4
		return isSmall && !bulk.Grow(margin).Contains(centre)
	})
}
