package near

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// layouts are ways for points to lie, of which all but the first are hard on a grid.
var layouts = map[string]func(r *rand.Rand, i int) geom.Vec3{
	"cloud":   func(r *rand.Rand, _ int) geom.Vec3 { return scattered(r, 20) },
	"lattice": func(_ *rand.Rand, i int) geom.Vec3 { return geom.Vec3{X: float64(i % 20), Z: float64(i / 20)} },
	"heap":    func(*rand.Rand, int) geom.Vec3 { return geom.Vec3{X: 3} },
	"tower":   func(r *rand.Rand, _ int) geom.Vec3 { return geom.Vec3{Y: 50 * r.Float64()} },
	"straggler": func(r *rand.Rand, i int) geom.Vec3 {
		if i == 0 {
			return geom.Vec3{X: 1e6, Z: -1e6}
		}
		return scattered(r, 5)
	},
	"halvings": func(_ *rand.Rand, i int) geom.Vec3 {
		return geom.Vec3{X: math.Ldexp(1000, -(i % 40)), Z: math.Ldexp(1000, -(i / 40))}
	},
}

func scattered(r *rand.Rand, size float64) geom.Vec3 {
	return geom.Vec3{X: r.Float64(), Y: r.Float64() / 4, Z: r.Float64()}.Scale(size)
}

// refill gives an index new points, whose ids are in no order.
func refill(x *Index, r *rand.Rand, layout string, n int) (points []Point) {
	x.Clear()
	for i, id := range r.Perm(n) {
		points = append(points, Point{layouts[layout](r, i), ecs.Entity(id + 1), uint64(id)})
		x.Add(points[i])
	}
	x.Build()
	slices.SortFunc(points, func(a, b Point) int { return int(a.ID) - int(b.ID) })
	return points
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	for layout := range layouts {
		r, x := rand.New(rand.NewPCG(1, 2)), new(Index)
		for _, n := range []int{700, 0, 1, 2, leafSize + 1, 100} {
			points := refill(x, r, layout, n)
			for i := range 60 {
				from, self := scattered(r, []float64{10, 5000}[i/2%2]), ecs.Entity(0)
				if i%2 == 0 && n > 0 {
					p := points[r.IntN(n)]
					from, self = p.At, p.Entity
				}
				radius := []float64{-1, 0, 1, 2.5, 30, math.Inf(1)}[r.IntN(6)]
				if wrong := disagreement(x, points, from, self, radius); wrong != "" {
					t.Errorf("%s of %d: %s is wrong from %v within %v", layout, n, wrong, from, radius)
				}
			}
		}
	}
}

func disagreement(x *Index, points []Point, from geom.Vec3, self ecs.Entity, radius float64) string {
	box := geom.Box{Min: from, Max: from}.Grow(max(radius, 0))
	var nearest *Point
	var within, inside, foundWithin, foundInside []uint64
	for i, p := range points {
		if p.Entity != self && (nearest == nil || squared(from, p.At) < squared(from, nearest.At)) {
			nearest = &points[i]
		}
		if radius >= 0 && squared(from, p.At) <= radius*radius {
			within = append(within, p.ID)
		}
		if box.Contains(p.At) {
			inside = append(inside, p.ID)
		}
	}
	x.Within(from, radius, func(p *Point) bool {
		foundWithin = append(foundWithin, p.ID)
		return true
	})
	x.Inside(box, func(p *Point) { foundInside = append(foundInside, p.ID) })
	slices.Sort(foundWithin)
	slices.Sort(foundInside)
	switch found := x.Nearest(from, self); {
	case (found == nil) != (nearest == nil) || found != nil && *found != *nearest:
		return "Nearest"
	case x.Count(from, radius) != len(within):
		return "Count"
	case !slices.Equal(foundWithin, within):
		return "Within"
	case !slices.Equal(foundInside, inside):
		return "Inside"
	}
	return ""
}

func TestNothingIsNearNowhere(t *testing.T) {
	x, nowhere := new(Index), geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	refill(x, rand.New(rand.NewPCG(1, 2)), "cloud", 50)
	if x.Nearest(nowhere, 0) != nil || x.Count(nowhere, 1e9) != 0 {
		t.Error("a point was found")
	}
}

func TestWithinStopsWhenTold(t *testing.T) {
	x, visits := new(Index), 0
	refill(x, rand.New(rand.NewPCG(1, 2)), "cloud", 500)
	x.Within(geom.Vec3{}, 100, func(*Point) bool {
		visits++
		return visits < 20
	})
	if visits != 20 {
		t.Errorf("it made %d visits, want 20", visits)
	}
}

// A search must enter each leaf that its place is in, so leaves that overlap would make it all pairs.
func TestLeavesDoNotOverlapWherePointsShareTheFinestCell(t *testing.T) {
	for _, layout := range []string{"tower", "straggler"} {
		x := new(Index)
		for _, p := range refill(x, rand.New(rand.NewPCG(1, 2)), layout, 2000) {
			leaves := 0
			for _, c := range x.cells {
				if c.second == 0 && c.bounds.Contains(p.At) {
					leaves++
				}
			}
			if leaves != 1 {
				t.Fatalf("%s: %v is in %d leaves", layout, p.At, leaves)
			}
		}
	}
}
