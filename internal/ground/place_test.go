package ground

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/random"
)

func TestDropChoosesAStorey(t *testing.T) {
	g := build(meshes{plane(20, 20), ribbon(0, 3, 9, 3), ribbon(0, 6, 9, 6), block(v(-5, 0, -1), v(-3, 1, 1))}, nil)
	for _, c := range []struct{ x, y, want float64 }{
		{1, -9, 0}, {1, 0, 0}, {1, 2.5, 0}, {1, 2.7, 3}, {1, 5, 3}, {1, 99, 6}, {-1, 99, 0}, {10, 1, 0}, {-4, 0, 1},
	} {
		if p, found := g.Drop(v(c.x, c.y, 0)); !found || p != v(c.x, c.want, 0) {
			t.Errorf("from (%g, %g) drops to %v, want height %g", c.x, c.y, p, c.want)
		}
	}
	if _, found := g.Drop(v(10.1, 0, 0)); found {
		t.Error("found ground beyond the edge")
	}
}

func TestFreeKnowsSolidsFromShelters(t *testing.T) {
	tower := block(v(-3, 0, -3), v(3, 5, 3))
	shed := bottomless(tower)
	for i, face := range shed.Faces {
		if geom.Bound(shed.Vertices[face[0]], shed.Vertices[face[2]]).Min.X == 3 {
			shed.Faces = append(shed.Faces[:i], shed.Faces[i+1:]...)
			break
		}
	}
	for name, c := range map[string]struct {
		things meshes
		free   bool
	}{
		"closed":              {meshes{tower}, false},
		"open at the bottom":  {meshes{bottomless(tower)}, false},
		"sunk into the floor": {meshes{bottomless(placed(tower, 20, v(0, -1, 0)))}, false},
		"one within another":  {meshes{tower, block(v(-1, 2, -1), v(1, 3, 1))}, false},
		"low ceiling":         {meshes{ribbon(-3, 1.5, 3, 1.5)}, false},
		"near a wall":         {meshes{block(v(0.19, 0, -1), v(1, 1, 1))}, false},
		"touching a wall":     {meshes{block(v(0.2, 0, -1), v(1, 1, 1))}, true},
		"under a deck":        {meshes{ribbon(-3, 3, 3, 3)}, true},
		"under an arch":       {meshes{ribbon(-4, 0, -2, 3, 2, 3, 4, 0)}, true},
		"under a solid":       {meshes{placed(tower, 0, v(0, 2, 0))}, true},
		"upstairs pillar":     {meshes{placed(plane(9, 9), 0, v(0, 3, 0)), placed(bottomless(tower), 0, v(0, 3, 0))}, true},
		"open at the side":    {meshes{shed}, true},
	} {
		floor := meshes{plane(20, 20)}
		for _, g := range []*Ground{build(append(floor, c.things...), nil), build(floor, c.things), build(nil, c.things)} {
			if g.Free(geom.Vec3{}, radius, nil) != c.free {
				t.Errorf("%s: Free is not %v", name, c.free)
			}
		}
	}
}

func TestFreeMatchesTheDistanceToABox(t *testing.T) {
	crate := geom.Box{Min: v(-1, 0, -2), Max: v(1, 3, 2)}
	g := build(meshes{hills(12, 0.5)}, meshes{block(crate.Min.Sub(v(0, 1, 0)), crate.Max)})
	rapid.Check(t, func(t *rapid.T) {
		key := random.Key(rapid.Uint64().Draw(t, "key"))
		p, _ := g.Drop(v(key.With(0).Between(-3, 3), 0, key.With(1).Between(-3, 3)))
		r := key.With(2).Between(0.05, 1)
		if distance := crate.Closest(p).Sub(p).Flat().Len(); g.Free(p, r, nil) != (distance >= r) {
			t.Fatalf("%v is %g from the box, with radius %g", p, distance, r)
		}
		// The nearest free place is straight out from the nearest side or corner.
		depth := min(1-math.Abs(p.X), 2-math.Abs(p.Z))
		want := max(r+max(depth, 0)-crate.Closest(p).Sub(p).Flat().Len(), 0)
		if q := g.Eject(p, r, nil); !g.Free(q, r, nil) || math.Abs(q.Sub(p).Flat().Len()-want) > 0.005 {
			t.Fatalf("%v is ejected to %v, not by %g", p, q, want)
		}
	})
}

func TestEject(t *testing.T) {
	floor := meshes{plane(40, 40)}
	doorway := build(floor, meshes{partition(-20, -0.5), partition(-0.5, 0.5), partition(0.5, 20)})
	expectAt(t, doorway.Eject(v(0.02, 0, 0.3), radius, nil), v(0.3, 0, 0.3))
	expectAt(t, doorway.Eject(v(0.02, 0, 0.3), radius, []bool{false, true}), v(0.02, 0, 0.3))

	expectAt(t, build(floor, meshes{block(v(-9, 0, -9), v(8, 3, 9))}).Eject(geom.Vec3{}, radius, nil), v(8.2, 0, 0))
	expectAt(t, build(append(floor, block(v(-2, 0, -2), v(1, 3, 2))), nil).Eject(geom.Vec3{}, radius, nil), v(1.2, 0, 0))
	expectAt(t, build(floor, meshes{block(v(-2, 0, -9), v(1, 3, 9)), block(v(0, 0, -9), v(3, 3, 9))}).Eject(geom.Vec3{}, radius, nil), v(-2.2, 0, 0))

	expectAt(t, build(floor, nil).Eject(v(20.001, 0, 3), radius, nil), v(19.8, 0, 3)) // a crack's width past the edge

	squeeze := build(floor, meshes{placed(partition(-20, 20), 0, v(-0.25, 0, 0)), placed(partition(-20, 20), 0, v(0.25, 0, 0))})
	expectAt(t, squeeze.Eject(geom.Vec3{}, radius, nil), geom.Vec3{})
}

func TestSees(t *testing.T) {
	floor, a, b := meshes{plane(20, 20)}, v(-5, 0, 0), v(5, 0, 0)
	wall := build(floor, meshes{partition(-1, 1)})
	for name, c := range map[string]struct{ got, want bool }{
		"wall":            {wall.Sees(a, b, nil), false},
		"wall that's off": {wall.Sees(a, b, []bool{true}), true},
		"past a wall":     {wall.Sees(a, v(5, 0, 2.5), nil), true},
		"oneself":         {wall.Sees(a, a, nil), true},
		"counter":         {build(floor, meshes{block(v(0, 0, -1), v(1, 1, 1))}).Sees(a, b, nil), true},
		"chasm":           {build(meshes{ribbon(-9, 0, -1, 0), ribbon(1, 0, 9, 0)}, nil).Sees(a, b, nil), true},
		"hill":            {build(meshes{ribbon(-5, 0, 0, 2, 5, 0)}, nil).Sees(a, b, nil), false},
		"upstairs":        {build(append(floor, ribbon(-9, 3, 9, 3)), nil).Sees(a, v(-5, 3, 0), nil), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: Sees is %v", name, c.got)
		}
	}
}

func TestSeesAgreesWithEveryTriangle(t *testing.T) {
	terrain := append(clutter(30, 5), hills(30, 4))
	g, all := build(terrain, nil), newSoup(terrain...)
	places, eyes := scatter(g, g.Bounds(), 500, 1), v(0, eyeLevel*g.height, 0)
	for i, b := range places[1:] {
		if a := places[i]; g.Sees(a, b, nil) == all.crosses(a.Add(eyes), b.Add(eyes)) {
			t.Errorf("wrong from %v to %v", a, b)
		}
	}
}
