package fracture

import (
	"testing"

	"github.com/jostle/jostle/components/geom"
)

func TestCutConserves(t *testing.T) {
	for name, m := range map[string]*geom.Mesh{
		"box": box(4, 1, 2), "ball": ball(1), "torus": torus(32, 16), "coarse torus": torus(8, 4), "horseshoe": horseshoe(),
		"hollow": hollow(ball(1), ball(0.9)), "two parts": together(ball(1), moved(box(1, 1, 1), vec(3, 0, 0))),
	} {
		t.Run(name, func(t *testing.T) {
			s := solid(t, m)
			for _, n := range []int{2, 7, 200} {
				sites := must(Sites(s, n, nil, 1))
				pieces := Cut(s, sites, nil)
				if len(pieces) < n {
					t.Fatalf("%d pieces from %d sites", len(pieces), n)
				}
				checkPieces(t, s, pieces)
				checkCaps(t, pieces, sites)
				checkNearest(t, s, pieces, sites, 300)
			}
		})
	}
}
