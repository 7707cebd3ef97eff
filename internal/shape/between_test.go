package shape

import (
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestNothingIsNearerThanTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec3 { // on a coarse lattice, so that many cases are degenerate
		return geom.Vec3{X: float64(random.IntN(4)), Y: float64(random.IntN(3)), Z: float64(random.IntN(3))}
	}
	for range 2000 {
		p, a, b, c := point(), point(), point(), point()
		w := NearestWeights(p, a, b, c)
		s, u := NearestShares(p, a, b, c)
		if !(min(w.X, w.Y, w.Z, s, u) >= 0 && max(w.X+w.Y+w.Z, s, u) < 1+1e-12) {
			t.Fatalf("%v %v %v %v: weights %v, shares %g and %g", p, a, b, c, w, s, u)
		}
		toFace, between := Blend(w, a, b, c).Sub(p).Len(), p.Lerp(a, s).Sub(b.Lerp(c, u)).Len()
		for i := range 13 * 13 {
			x, y := float64(i%13)/12, float64(i/13)/12
			if a.Lerp(b, x).Lerp(c, y).Sub(p).Len() < toFace-1e-9 || p.Lerp(a, x).Sub(b.Lerp(c, y)).Len() < between-1e-9 {
				t.Fatalf("%v %v %v %v: something is nearer at %g, %g", p, a, b, c, x, y)
			}
		}
	}
}
