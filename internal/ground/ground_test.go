package ground

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

func TestNewRefuses(t *testing.T) {
	floor := meshes{plane(1, 1)}
	for want, c := range map[string]struct {
		terrain meshes
		w       Walkable
	}{
		"no walkable ground":   {meshes{ribbon(0, 0, 1, 2), {}}, usual},
		"terrain 1 has a vert": {append(floor, ribbon(0, 0, math.NaN(), 0)), usual},
		"slope":                {floor, Walkable{MaxSlope: 2, Height: 1}},
		"step must":            {floor, Walkable{MaxStep: -1, Height: 1}},
		"height":               {floor, Walkable{MaxStep: 1, Height: 1}},
	} {
		if _, err := New(c.terrain, nil, c.w); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestKindsOfGround(t *testing.T) {
	open, walled, bounded := build(nil, nil), build(nil, meshes{pillar(0, 0, 1)}), build(meshes{ribbon(0, 0, 4, 2, 5, 9)}, nil)
	if !open.Open() || !open.Endless() || walled.Open() || !walled.Endless() || bounded.Open() || bounded.Endless() {
		t.Error("Open or Endless is wrong")
	}
	if want := (geom.Box{Min: v(0, 0, -1), Max: v(4, 2, 1)}); bounded.Bounds() != want {
		t.Errorf("bounds are %v, want %v", bounded.Bounds(), want)
	}
	expectAt(t, open.Move(v(1e5, 0, 0), east.Scale(500), radius, nil), v(100_500, 0, 0))
	expectAt(t, walled.Move(v(1e5, 0, 0), east.Scale(500), radius, nil), v(100_500, 0, 0))
}

func TestStraightWallsAreMerged(t *testing.T) {
	g := build(meshes{placed(must(shape.Plane(20, 20, 31, 17)), 25, geom.Vec3{})}, meshes{must(shape.Box(v(2, 3, 4), [3]int{5, 5, 5}))})
	if len(g.walls) != 8 {
		t.Errorf("a box on a square has %d walls", len(g.walls))
	}
}

// plainWithGarden is two triangles a kilometre wide, with 20,000 more in ten metres of it.
func plainWithGarden() meshes {
	return meshes{plane(1000, 1000), shape.Transform(hills(100, 1), v(0.1, 0.1, 0.1), geom.Quat{W: 1}, v(0, 0.2, 0))}
}

func TestHugeAndTinyTrianglesTogether(t *testing.T) {
	g := build(plainWithGarden(), nil)
	if near := len(g.floors.at(geom.Vec2{X: 1, Z: 1})); near > crowded {
		t.Errorf("a look-up tries %d triangles", near)
	}
	if p := g.Move(v(-400, 0, 0.03), east.Scale(400), radius, nil); math.Abs(p.X) > 1e-6 || p.Y < 0.1 {
		t.Errorf("the middle of the garden is not %v", p)
	}
	expectAt(t, g.Move(v(-400, 0, 0.03), east.Scale(1000), radius, nil), v(499.8, 0, 0.03))
}

func TestIndexMissesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := random.Key(rapid.Uint64().Draw(t, "key"))
		segment := func(i int32) patch {
			draw := func(n uint64) float64 { return geom.Pow(key.With(uint64(i)).With(n).Between(-1, 1), 7) * 100 }
			a := geom.Vec2{X: draw(0), Z: draw(1)}
			return strip(a, a.Add(geom.Vec2{X: draw(2), Z: draw(3)}), 0)
		}
		x := newIndex(300, 1, segment)
		for search := range int32(20) {
			p, found := segment(-1-search), map[int32]bool{}
			x.near(p, func(items []int32) {
				for _, i := range items {
					found[i] = true
				}
			})
			straddles := func(p, q patch) bool { return p.b.Sub(p.a).Cross(q.a.Sub(p.a))*p.b.Sub(p.a).Cross(q.b.Sub(p.a)) < 0 }
			for i := range int32(300) {
				if q := segment(i); straddles(p, q) && straddles(q, p) && !found[i] {
					t.Fatalf("%v misses %v", p, q)
				}
			}
		}
	})
}

func askEverything(g *Ground, area *Area, p geom.Vec3, way geom.Vec2, length, r float64) geom.Vec3 {
	off := []bool{false, true}
	g.Drop(p)
	g.Free(p, r, off)
	g.Eject(p, r, off)
	g.Ahead(p, way, length, r, off)
	g.Round(p, way, length, length, r, off)
	g.Sees(p, way.At(length), off)
	area.Sample(1)
	return g.Move(p, way.Scale(length), r, off)
}

func TestQueriesDoNotAllocate(t *testing.T) {
	g := build(append(plainWithGarden(), clutter(20, 1)...), yard(1))
	area := g.Area(geom.Box{}.Grow(9))
	// The mean of a few runs rounds away what the runtime allocates for itself.
	if allocations := testing.AllocsPerRun(4, func() {
		for i := range uint64(50) {
			p, _ := area.Sample(random.Key(i))
			askEverything(g, area, p, east, 5, radius)
		}
	}); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestWildNumbersDoNoHarm(t *testing.T) {
	grounds := []*Ground{build(nil, nil), build(nil, yard(1)), build(append(clutter(9, 1), plane(30, 30)), yard(2))}
	wild := rapid.SampledFrom([]float64{0, 0, 1, 1, -1, 0.1, 5, 1e-300, 1e9, -1e300, math.Inf(1), math.Inf(-1), math.NaN()})
	rapid.Check(t, func(t *rapid.T) {
		n := func() float64 { return wild.Draw(t, "n") }
		for _, g := range grounds {
			p := v(n(), n(), n())
			area := g.Area(geom.Box{Min: p, Max: v(n(), n(), n())})
			if q := askEverything(g, area, p, geom.Vec2{X: n(), Z: n()}, n(), n()); p.Finite() && !q.Finite() {
				t.Fatalf("moved from %v to %v", p, q)
			}
		}
	})
}
