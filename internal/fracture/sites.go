package fracture

import (
	"errors"
	"fmt"
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/random"
)

// MaxSites is the most that Sites will place.
const MaxSites = 1 << 22

// Sites returns n distinct points inside a solid, with a density in proportion to
// weight, and few of them much nearer to another than is usual thereabouts.
//
// A nil weight is even, and one that is negative or NaN counts as 0. It is called
// from this goroutine, at most 30 times a point, unless more are needed to find
// anywhere that it is positive.
func Sites(s Solid, n int, weight func(p geom.Vec3) float64, key random.Key) ([]geom.Vec3, error) {
	switch {
	case n < 0 || n > MaxSites:
		return nil, fmt.Errorf("cannot place %d sites; the limit is %d", n, MaxSites)
	case n == 0:
		return nil, nil
	case s.empty() || !(volumeOf(s.Mesh.Vertices, s.Mesh.Faces) > 0):
		return nil, errors.New("the solid has no volume to place sites in")
	}
	sc := scatter{interior: interiorOf(s.Mesh, key), weight: weight}
	if err := sc.draw(n); err != nil {
		return nil, err
	}
	if !sc.spread() {
		return nil, fmt.Errorf("the solid has no room for %d distinct sites", n)
	}
	sites := make([]geom.Vec3, n)
	for i, seed := range sc.seeds {
		sites[i] = seed.at
	}
	return sites, nil
}

// scatter is one call of Sites.
type scatter struct {
	*interior
	weight func(geom.Vec3) float64
	seeds  []seed
	share  float64 // the integral of the weight, for each seed
	grain  float64 // the spacing of the candidates that the seeds were drawn from
}

type seed struct {
	at     geom.Vec3
	weight float64
}

func (sc *scatter) weigh(p geom.Vec3) seed {
	if sc.weight == nil {
		return seed{p, 1}
	}
	if w := sc.weight(p); w > 0 {
		return seed{p, geom.Clamp(w, 1e-200, 1e200)}
	}
	return seed{p, 0}
}

// draw picks n seeds by weight from even candidates. It may pick one many times.
func (sc *scatter) draw(n int) error {
	const patience = 1 << 14 // candidates, before the weight is taken to be nowhere positive
	batch := 10 * n
	if sc.weight == nil {
		batch = n
	}
	var candidates []seed
	tried, total := 0, 0.0
	for ; total == 0; tried += batch {
		if tried >= patience {
			return errors.New("the weight is not positive anywhere that was tried in the solid")
		}
		for p := range sc.points(batch) {
			if s := sc.weigh(p); s.weight > 0 {
				candidates, total = append(candidates, s), total+s.weight
			}
		}
	}
	sc.share, sc.grain = sc.volume/float64(tried)*total/float64(n), sc.spacing(sc.volume/float64(tried))
	for i := range sc.comb(len(candidates), n, func(i int) float64 { return candidates[i].weight }) {
		sc.seeds = append(sc.seeds, candidates[i])
	}
	return nil
}

// spread settles each seed that is clear of those already settled, and lets the
// others wander by Metropolis's rule, which keeps their density. It reports
// whether all came to be distinct.
func (sc *scatter) spread() bool {
	const (
		clearance = 0.55 // as a share of the spacing
		wanders   = 20
		shuffles  = 20 // after which any seed will do that is distinct
	)
	var index near.Index
	settled, left := make([]bool, len(sc.seeds)), len(sc.seeds)
	for round := 0; left > 0 && round < wanders+shuffles; round++ {
		index.Clear()
		for i, s := range sc.seeds {
			index.Add(near.Point{At: s.at, ID: uint64(i)})
		}
		index.Build()
		// The clearance wanes over the second half of the wandering.
		strictness := clearance * geom.Clamp(2*float64(wanders-round)/wanders, 0, 1)
		for i, s := range sc.seeds {
			if settled[i] {
				continue
			}
			spacing, crowded := sc.spacing(min(sc.share/s.weight, sc.volume)), false
			index.Within(s.at, strictness*spacing, func(p *near.Point) bool {
				crowded = settled[p.ID]
				return !crowded
			})
			switch {
			case !crowded:
				settled[i] = true
				left--
			case round >= wanders:
				sc.seeds[i].at = sc.step(s.at, spacing/100)
			default:
				// Short steps find a gap close by, and long ones leave a throng.
				reach := max(spacing, sc.grain) * float64(int(2)<<(round%3))
				if next := sc.weigh(sc.step(s.at, reach)); next.weight > sc.unit()*s.weight {
					sc.seeds[i] = next
				}
			}
		}
	}
	return left == 0
}

// spacing returns how far apart points are that have so much volume each. In a
// thin solid they lie in one layer, and so further apart.
func (in *interior) spacing(volume float64) float64 {
	thickness := 2 * in.volume / in.area
	return max(geom.Pow(volume, 1.0/3), math.Sqrt(volume/thickness))
}
