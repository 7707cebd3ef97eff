package collider

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/components/geom"
)

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 2))} }

func (d dice) vec() geom.Vec3 {
	return geom.Vec3{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}
}

func (d dice) turn() geom.Quat { return geom.AxisAngle(d.vec().Unit(), 7*d.Float64()) }

func (d dice) cloud(count int, size geom.Vec3) (points []geom.Vec3) {
	turn := d.turn()
	for range count {
		points = append(points, turn.Rotate(d.vec().Unit().Mul(size)))
	}
	return points
}

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func mustHull(t testing.TB, points []geom.Vec3) *Shape {
	t.Helper()
	s, err := Hull(points)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func box(t testing.TB, size, at geom.Vec3) *Shape {
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, xyz(float64(i&1)-0.5, float64(i>>1&1)-0.5, float64(i>>2)-0.5).Mul(size).Add(at))
	}
	return mustHull(t, corners)
}

// checkHull holds a hull to the points that it was made of.
func checkHull(t *testing.T, s *Shape, points []geom.Vec3, slack float64) {
	t.Helper()
	for _, p := range points {
		if depth := s.Depth(p); depth < -slack {
			t.Fatalf("%v is %g outside", p, -depth)
		}
	}
	var closure geom.Vec3
	var area float64
	for i := range s.faces {
		corners := s.outline(nil, &s.faces[i])
		for j := 2; j < len(corners); j++ {
			patch := corners[j-1].Sub(corners[0]).Cross(corners[j].Sub(corners[0]))
			closure, area = closure.Add(patch), area+patch.Dot(s.faces[i].normal)
		}
	}
	if !(closure.Len() < 0.02*area) {
		t.Fatalf("its faces, of area %g, leave a hole of %g", area, closure.Len())
	}
}

func TestHullsHoldTheirPointsAndAreClosed(t *testing.T) {
	d := newDice()
	for i := range 600 {
		size := [...]geom.Vec3{xyz(1, 1, 1), xyz(1, 1, 0.01), xyz(1, 0.01, 0.01)}[i%3]
		points := d.cloud(4+d.IntN(40), size)
		for j := range points {
			points[j].X += 5000 * float64(i%2)
		}
		checkHull(t, mustHull(t, points), points, 1e-4)
	}
}

func TestALatticeOfPointsIsABox(t *testing.T) {
	var points []geom.Vec3
	turn := newDice().turn()
	for i := range 125 {
		points = append(points, turn.Rotate(xyz(float64(i%5), float64(i/5%5), float64(i/25))))
	}
	s := mustHull(t, points)
	if checkHull(t, s, points, 1e-9); len(s.faces) != 6 {
		t.Errorf("it has %d faces", len(s.faces))
	}
}

func TestFlatHullsAreThickened(t *testing.T) {
	d := newDice()
	for _, size := range []geom.Vec3{xyz(1, 1, 0), xyz(1, 0, 0), xyz(1, 1, 1e-7), xyz(1e-4, 1e-9, 1e-9)} {
		for count := 2; count < 30; count++ {
			points := append(d.cloud(count, size), geom.Vec3{})
			if s := mustHull(t, points); !(s.Depth(s.centre) > 0) {
				t.Fatalf("%d points in %v have no inside", count, size)
			}
		}
	}
}

func TestHopelessHullsAreRefused(t *testing.T) {
	for _, points := range [][]geom.Vec3{nil, {{X: 1}, {X: 1}}, {{}, {X: math.NaN()}}, {{}, {Y: math.Inf(1)}}} {
		if _, err := Hull(points); err == nil {
			t.Errorf("%v was taken", points)
		}
	}
}

func TestARoundHullIsSimplified(t *testing.T) {
	points := newDice().cloud(20000, xyz(1, 1, 1))
	s := mustHull(t, points)
	if checkHull(t, s, points, 0.04); len(s.many) > maxCorners {
		t.Errorf("it has %d corners", len(s.many))
	}
}

func BenchmarkHull(b *testing.B) {
	points := newDice().cloud(24, xyz(1, 1, 1))
	for b.Loop() {
		mustHull(b, points)
	}
}

func TestSupportIsTheSameInAssembly(t *testing.T) {
	d := newDice()
	for count := 1; count <= maxCorners; count++ {
		points := d.cloud(count, xyz(1, 1, 1))
		for i := range 20 {
			direction := d.vec()
			if i%2 == 1 { // ties, and zeros of both signs
				points[d.IntN(count)], direction = xyz(float64(d.IntN(3)-1), 0, 0), xyz(float64(d.IntN(3)-1), 0, 0)
			}
			best := support(points, direction)
			if plain := supportPlain(points, direction); best != plain {
				t.Fatalf("of %d points, it is %d and not %d", count, best, plain)
			}
			for _, p := range points {
				if p.Sub(points[best]).Dot(direction) > 1e-12 {
					t.Fatalf("%v is farther than %v along %v", p, points[best], direction)
				}
			}
		}
	}
}
