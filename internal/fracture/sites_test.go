package fracture

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func share(sites []geom.Vec3, holds func(geom.Vec3) bool) float64 {
	others := slices.DeleteFunc(slices.Clone(sites), holds)
	return 1 - float64(len(others))/float64(len(sites))
}

func leastGap(sites []geom.Vec3) float64 {
	least := math.Inf(1)
	for i, a := range sites {
		for _, b := range sites[:i] {
			least = min(least, a.Sub(b).Len())
		}
	}
	return least
}

func TestSitesAreInsideAndApart(t *testing.T) {
	askew := geom.Euler(vec(1, 2, 3))
	for _, c := range []struct {
		name    string
		mesh    *geom.Mesh
		spacing float64 // of 500 points on a lattice
	}{
		{"cube", box(1, 1, 1), 0.126},
		{"small and far", moved(box(0.02, 0.02, 0.02), vec(5000, 0, 0)), 0.0025},
		{"pane", shape.Transform(box(2, 0.001, 2), vec(1, 1, 1), askew, geom.Vec3{}), 0.089},
		{"bubble", hollow(ball(1), ball(0.999)), 0.155},
		{"torus", torus(16, 8), 0.175},
		{"rod", shape.Transform(box(50, 0.01, 0.01), vec(1, 1, 1), askew, geom.Vec3{}), 0.03},
	} {
		s := solid(t, c.mesh)
		sites := must(Sites(s, 500, nil, 1))
		if len(sites) != 500 || share(sites, shape.New(s.Mesh).Contains) != 1 {
			t.Errorf("%s: not all the sites are inside", c.name)
		}
		if gap := leastGap(sites); gap < 0.3*c.spacing {
			t.Errorf("%s: two sites are %.2f spacings apart", c.name, gap/c.spacing)
		}
		if !slices.Equal(sites, must(Sites(s, 500, nil, 1))) || slices.Equal(sites, must(Sites(s, 500, nil, 2))) {
			t.Errorf("%s: the sites do not follow the key", c.name)
		}
	}
}

func TestSitesFollowVolumeAndWeight(t *testing.T) {
	const n = 3000
	right := func(p geom.Vec3) bool { return p.X > 0 }
	spot := func(p geom.Vec3) bool { return p.Len() < 0.15 }
	either := func(in func(geom.Vec3) bool, yes, no float64) func(geom.Vec3) float64 {
		return func(p geom.Vec3) float64 {
			if in(p) {
				return yes
			}
			return no
		}
	}
	for _, c := range []struct {
		name   string
		mesh   *geom.Mesh
		weight func(geom.Vec3) float64
		region func(geom.Vec3) bool
		want   float64
	}{
		{"a block and a sheet", together(moved(box(1, 1, 1), vec(2, 0, 0)), moved(box(5, 0.04, 5), vec(-3, 0, 0))), either(right, 1, 1), right, 0.5},
		{"the core", box(2, 2, 2), either(right, 1, 1), geom.Box{}.Grow(0.8).Contains, 0.512},
		{"a step", box(2, 2, 2), either(right, 4, 1), right, 0.8},
		{"a ramp", box(2, 2, 2), func(p geom.Vec3) float64 { return p.X + 1 }, right, 0.75},
		{"negative", box(2, 2, 2), either(right, 1e-30, -1), right, 1},
		{"not finite", box(2, 2, 2), either(right, math.Inf(1), math.NaN()), right, 1},
		{"a small spot", box(2, 2, 2), either(spot, 1, 0), spot, 1},
	} {
		calls := 0
		sites := must(Sites(solid(t, c.mesh), n, func(p geom.Vec3) float64 { calls++; return c.weight(p) }, 1))
		if got := share(sites, c.region); math.Abs(got-c.want) > 0.04 || calls > 30*n || leastGap(sites) < 1e-3 {
			t.Errorf("%s: a share of %.3f, not %g, after %d calls and with a gap of %g", c.name, got, c.want, calls, leastGap(sites))
		}
	}
}

func TestSitesRefuses(t *testing.T) {
	s := solid(t, box(1, 1, 1))
	if _, err := Sites(s, 5, func(geom.Vec3) float64 { return -1 }, 1); err == nil {
		t.Error("placed sites with no weight")
	}
	if _, err := Sites(Solid{}, 5, nil, 1); err == nil {
		t.Error("placed sites in nothing")
	}
	if _, err := Sites(s, MaxSites+1, nil, 1); err == nil {
		t.Error("placed too many sites")
	}
}
