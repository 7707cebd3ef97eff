package ground

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

// roam sends walkers off at random, and holds every step against the triangles themselves.
func roam(g *Ground, terrain, obstacles meshes, walkers, steps int, key random.Key) (covered float64, err error) {
	ground, things := newSoup(terrain...), newSoup(obstacles...)
	for i, p := range scatter(g, g.Bounds(), walkers, key) {
		for n := range steps {
			step := east.Turn(key.With(uint64(i)).With(uint64(n/40)).Between(0, 7)).Scale(0.1)
			q, waist := g.Move(p, step, radius, nil), v(0, 0.9, 0)
			var fault string
			switch {
			case !ground.over(q, -0.02, 0.02):
				fault = "left the ground"
			case ground.crosses(p.Add(waist), q.Add(waist)) || things.crosses(p.Add(waist), q.Add(waist)):
				fault = "went through a wall"
			case ground.over(q, 0.42, 1.78) || things.over(q, 0.02, 1.78):
				fault = "has no headroom"
			case q.Y-p.Y > 0.81 || p.Y-q.Y > 0.81:
				fault = "changed storey"
			case q == p && g.Free(p, radius+0.11, nil):
				fault = "stuck with no wall near"
			}
			if fault != "" {
				return 0, fmt.Errorf("walker %d %s, from %.4f to %.4f", i, fault, p, q)
			}
			covered += q.Sub(p).Flat().Len() / (0.1 * float64(walkers*steps))
			p = q
		}
	}
	return covered, nil
}

func TestRoamingRealLevels(t *testing.T) {
	for name, walkers := range map[string]int{"nav_test.obj": 100, "undulating.obj": 30} {
		terrain := meshes{level(t, name)}
		if covered, err := roam(build(terrain, nil), terrain, nil, walkers, 200, 1); err != nil || covered < 0.7 {
			t.Errorf("%s: covered %.2f of the distance asked: %v", name, covered, err)
		}
	}
}

// clutter returns boxes, ramps and balls that lie at any angle and run through each other.
func clutter(count int, key random.Key) (all meshes) {
	for i := range count {
		draw := func(n uint64, low, high float64) float64 { return key.With(uint64(i)).With(n).Between(low, high) }
		m := []*geom.Mesh{must(shape.Box(v(1, 1, 1), [3]int{1, 1, 1})), plane(1, 1), must(shape.Sphere(0.5, 8, 5))}[i%3]
		tilt := max(draw(0, -1, 1), 0)
		all = append(all, shape.Transform(m, v(draw(1, 0.1, 5), draw(2, 0.1, 2), draw(3, 0.1, 5)),
			geom.Euler(v(tilt, draw(4, 0, 7), 0)), v(draw(5, -6, 6), draw(6, -0.7, 1.5), draw(7, -6, 6))))
	}
	return all
}

func TestRoamingClutter(t *testing.T) {
	for key := range random.Key(60) {
		terrain, obstacles := append(clutter(12, key), hills(12, key.With(99).Unit())), clutter(3, key.With(100))
		if _, err := roam(build(terrain, obstacles), terrain, obstacles, 8, 120, key); err != nil {
			t.Errorf("clutter %d: %v", key, err)
		}
	}
}

// bricks returns boxes on a lattice, so that their faces and edges often coincide.
func bricks(count int, key random.Key) (all meshes) {
	for i := range uint64(count) {
		draw := func(n uint64, below int) float64 { return float64(key.With(i).With(n).Below(below)) }
		low := v(draw(0, 8)-5, 0.2*max(draw(1, 22)-10, 0), draw(2, 8)-5)
		all = append(all, block(low, low.Add(v(1+draw(3, 3), 0.2*(1+draw(4, 4)), 1+draw(5, 3)))))
	}
	return all
}

func TestRoamingBricks(t *testing.T) {
	for key := range random.Key(40) {
		terrain, obstacles := append(bricks(16, key), must(shape.Plane(12, 12, 6, 6))), bricks(3, key.With(100))
		if _, err := roam(build(terrain, obstacles), terrain, obstacles, 8, 120, key); err != nil {
			t.Errorf("bricks %d: %v", key, err)
		}
	}
}

// routes returns the two ends of each trip that Detour can make through nav_test.obj.
func routes(t *testing.T) (trips [][2]geom.Vec3) {
	for _, row := range must(csv.NewReader(bytes.NewReader(corpus.Read(t, "levels/nav_test_routes.csv"))).ReadAll())[1:] {
		n := func(i int) float64 { return must(strconv.ParseFloat(row[i], 64)) }
		trips = append(trips, [2]geom.Vec3{v(n(0), n(1), n(2)), v(n(3), n(4), n(5))})
	}
	return trips
}

// Flooding the level with moves must climb its stairs, and so join what Detour joins.
func TestDetoursRoutesCanBeWalked(t *testing.T) {
	g := build(meshes{level(t, "nav_test.obj")}, nil)
	cell := func(p geom.Vec3) [3]int32 {
		return [3]int32{geom.Int32(p.X*3 + 300), geom.Int32(p.Y + 300), geom.Int32(p.Z*3 + 300)}
	}
	region, regions := map[[3]int32]int{}, 0
	for _, trip := range routes(t) {
		for i, p := range trip {
			trip[i], _ = g.Drop(p)
			if !g.Free(p, radius, nil) || trip[i].Sub(p).Len() > 0.3 {
				t.Errorf("%v is not free, or drops to %v", p, trip[i])
			}
		}
		if region[cell(trip[0])] == 0 {
			regions++
			for queue := trip[:1:1]; len(queue) > 0; queue = queue[1:] {
				for _, step := range []geom.Vec2{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
					if q := g.Move(queue[0], step.Scale(1.0/3), radius, nil); region[cell(q)] != regions {
						region[cell(q)], queue = regions, append(queue, q)
					}
				}
			}
		}
		if region[cell(trip[0])] != region[cell(trip[1])] {
			t.Errorf("no way from %v to %v", trip[0], trip[1])
		}
	}
}

// A wall that nothing accounts for would go unnoticed by walkers who only have to stay safe.
func TestEveryWallHasACause(t *testing.T) {
	for key := range random.Key(10) {
		terrain := append(clutter(12, key), hills(12, 0.5))
		g, all := build(terrain, nil), newSoup(terrain...)
		for _, w := range g.walls {
			foot, out := w.end(-1).Lerp(w.end(1), 0.5), w.along.Perp().Scale(2*crack).At(0)
			beyond := foot.Sub(out)
			height, floored := g.floorAt(beyond.Flat(), foot.Y, 0.39)
			if w.length < 0.05 || !floored || all.over(beyond, 0.39, 1.81) || all.over(beyond.Flat().At(height), 0.39, 1.81) {
				continue
			}
			thin := false
			for rise := 0.39; rise < 1.81 && !thin; rise += 0.002 {
				thin = all.crosses(beyond.Add(v(0, rise, 0)), foot.Add(out).Add(v(0, rise, 0)))
			}
			if !thin && g.Free(beyond, 0, nil) {
				t.Errorf("clutter %d: nothing is behind the wall at %.3f", key, foot)
			}
		}
	}
}

// The ground is built and walked with the same bits on every architecture.
func TestGoldenWalk(t *testing.T) {
	g := build(append(clutter(12, 1), hills(30, 1)), yard(1))
	var sum random.Key
	for _, p := range scatter(g, g.Bounds(), 50, 1) {
		track, _ := seek(g, p, p.Scale(-1), 10)
		for _, q := range track {
			sum = sum.With(math.Float64bits(q.X)).With(math.Float64bits(q.Y)).With(math.Float64bits(q.Z))
		}
	}
	if want := random.Key(0xae8e79043c0e43e1); sum != want {
		t.Errorf("the tracks hash to %#x, want %#x", sum, want)
	}
}
