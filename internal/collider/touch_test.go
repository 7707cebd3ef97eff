package collider

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

var level = geom.Quat{W: 1}

func touch(a, b *Shape, pose geom.Pose, margin float64) []Patch {
	return new(Finder).Touch(&Encounter{A: a, B: b, Pose: pose, Margin: margin})
}

func leastGap(patches []Patch) float64 {
	least := math.Inf(1)
	for _, patch := range patches {
		for _, p := range patch.Points[:patch.Count] {
			least = min(least, p.Gap)
		}
	}
	return least
}

// exactGap measures from the origin to the hull of every difference of corners.
func exactGap(t *testing.T, a, b *Shape, pose geom.Pose) float64 {
	var differences []geom.Vec3
	for _, p := range a.many {
		for _, q := range b.many {
			differences = append(differences, pose.Apply(q).Sub(p))
		}
	}
	m, err := shape.Hull(differences)
	if err != nil {
		t.Fatal(err)
	}
	outside, distance := math.Inf(-1), math.Inf(1)
	for _, face := range m.Faces {
		normal, over := shape.FaceNormal(m.Vertices, face), true
		for i := range face {
			from, to := m.Vertices[face[i]], m.Vertices[face[(i+1)%len(face)]]
			along := to.Sub(from)
			distance = min(distance, from.Lerp(to, geom.Clamp(-from.Dot(along)/square(along), 0, 1)).Len())
			over = over && along.Cross(normal).Dot(from) >= 0
		}
		height := -normal.Dot(m.Vertices[face[0]])
		if outside = max(outside, height); over {
			distance = min(distance, math.Abs(height))
		}
	}
	return math.Copysign(distance, outside)
}

func TestGapsMatchBruteForce(t *testing.T) {
	d := newDice()
	overlaps, inexact := 0, 0
	for range 500 {
		a, b := mustHull(t, d.cloud(9, xyz(1, 0.7, 0.5))), mustHull(t, d.cloud(9, xyz(1, 1, 0.4)))
		pose := geom.Pose{At: d.vec().Unit().Scale(0.8 + d.Float64()), Turn: d.turn()}
		got, want := leastGap(touch(a, b, pose, 10)), exactGap(t, a, b, pose)
		if got > want+3e-4 || want > 0 && got < want-1e-5 {
			t.Fatalf("a gap of %g was taken for %g", want, got)
		}
		if want < 0 {
			overlaps++
		}
		if got < want-1e-3 {
			inexact++ // the descent has found a way out that is not the shortest
		}
	}
	if overlaps < 50 || inexact > overlaps/8 {
		t.Errorf("%d of %d overlaps are inexact", inexact, overlaps)
	}
}

func TestRoundShapes(t *testing.T) {
	lying := geom.AxisAngle(geom.Vec3{Z: 1}, math.Pi/2)
	slab := box(t, xyz(4, 2, 4), geom.Vec3{})
	for name, c := range map[string]struct {
		a, b   *Shape
		pose   geom.Pose
		gap    float64
		points int
	}{
		"spheres":           {Sphere(1), Sphere(0.5), geom.Pose{At: xyz(0, 1.4, 0), Turn: level}, -0.1, 1},
		"concentric":        {Sphere(1), Sphere(0.5), geom.Pose{Turn: level}, -1.5, 1},
		"sphere in a box":   {slab, Sphere(0.5), geom.Pose{At: xyz(0.5, 0.8, 0), Turn: level}, -0.7, 1},
		"sphere at an edge": {slab, Sphere(0.5), geom.Pose{At: xyz(2.3, 1.4, 0), Turn: level}, 0, 1},
		"lying capsule":     {slab, Capsule(0.5, 1), geom.Pose{At: xyz(0, 1.49, 0), Turn: lying}, -0.01, 2},
		"box on a capsule":  {Capsule(0.5, 1), slab, geom.Pose{At: xyz(2.5, 0, 0), Turn: level}, 0, 2},
		"side by side":      {Capsule(0.5, 2), Capsule(0.5, 1), geom.Pose{At: xyz(1, 0.2, 0), Turn: level}, 0, 2},
		"crossed":           {Capsule(0.5, 2), Capsule(0.5, 2), geom.Pose{At: xyz(0, 0, 0.9), Turn: lying}, -0.1, 1},
	} {
		patches := touch(c.a, c.b, c.pose, 0.02)
		if len(patches) != 1 || patches[0].Count != c.points || math.Abs(leastGap(patches)-c.gap) > 1e-6 {
			t.Errorf("%s: %+v", name, patches)
		}
	}
}

// floors are level at y = 0, and have joins inside them.
func floors(t *testing.T) map[string]*Shape {
	var tiles []*Shape
	for i := range 64 {
		tiles = append(tiles, box(t, xyz(0.5, 0.5, 0.5), xyz(float64(i%8)/2-1.75, -0.25, float64(i/8)/2-1.75)))
	}
	plane, _ := shape.Plane(4, 4, 13, 11)
	soup := new(geom.Mesh)
	for _, triangle := range shape.Triangles(plane) {
		n := int32(len(soup.Vertices))
		soup.Vertices = append(soup.Vertices, plane.Vertices[triangle[0]], plane.Vertices[triangle[2]], plane.Vertices[triangle[1]])
		soup.Faces = append(soup.Faces, []int32{n, n + 1, n + 2})
	}
	return map[string]*Shape{"compound": Compound(tiles), "mesh": Mesh(plane), "upturned soup": Mesh(soup)}
}

func TestNothingCatchesOnAFloor(t *testing.T) {
	d := newDice()
	for name, floor := range floors(t) {
		for i := range 400 {
			thing, points := box(t, xyz(0.8, 0.4, 0.6), geom.Vec3{}), 4
			if i%2 == 0 {
				thing, points = Sphere(0.2), 1
			}
			gap := 0.004*d.Float64() - 0.003
			pose := geom.Pose{At: xyz(d.Float64(), 0.2+gap, d.Float64()), Turn: geom.AxisAngle(geom.Vec3{Y: 1}, d.Float64())}
			patches := new(Finder).Touch(&Encounter{A: floor, B: thing, Pose: pose, Margin: 0.02, Travel: xyz(0.2, 0, 0)})
			if len(patches) != 1 || patches[0].Normal.Y < 0.998 || patches[0].Count < points || math.Abs(leastGap(patches)-gap) > 1e-6 {
				t.Fatalf("on the %s, at %v: %+v", name, pose, patches)
			}
		}
	}
}

func TestWhatIsPressedThroughAMeshGoesBack(t *testing.T) {
	e := Encounter{A: floors(t)["mesh"], B: box(t, xyz(1, 1, 1), geom.Vec3{}), Pose: geom.Pose{At: xyz(0, -0.2, 0), Turn: level}}
	if patches := new(Finder).Touch(&e); patches[0].Normal.Y != -1 {
		t.Errorf("with no past: %+v", patches)
	}
	e.Axis = geom.Vec3{Y: 1}
	if patches := new(Finder).Touch(&e); len(patches) != 1 || patches[0].Normal.Y != 1 || math.Abs(leastGap(patches)+0.7) > 1e-9 {
		t.Errorf("from above: %+v", patches)
	}
}

func TestCompoundsMeetInOnePatch(t *testing.T) {
	floor := floors(t)["compound"]
	patches := touch(floor, floor, geom.Pose{At: xyz(0.1, 0.5, 0.2), Turn: level}, 0.02)
	if len(patches) != 1 || patches[0].Count != 4 {
		t.Fatalf("%+v", patches)
	}
	var corners []geom.Vec3
	for _, p := range patches[0].Points {
		corners = append(corners, p.At)
	}
	if size := geom.Bound(corners...).Size(); size.Sub(xyz(3.9, 0, 3.8)).Len() > 1e-6 {
		t.Errorf("it spans %v", size)
	}
	gone := slices.Repeat([]bool{true}, floor.Parts())
	if patches := new(Finder).Touch(&Encounter{A: floor, B: floor, GoneB: gone, Pose: geom.Pose{Turn: level}}); len(patches) > 0 {
		t.Errorf("parts that are gone touch: %+v", patches)
	}
}

func TestNearest(t *testing.T) {
	all := floors(t)
	all["hull"] = box(t, xyz(4, 1, 4), xyz(0, -0.5, 0))
	for name, s := range all {
		a, b := xyz(0.2, 0.3, 0.2), xyz(0.9, 1, 0.4)
		if distance, normal, found := s.Nearest(a, b, 1, nil); !found || math.Abs(distance-0.3) > 1e-7 || normal.Y < 0.9999 {
			t.Errorf("the %s is %g away along %v", name, distance, normal)
		}
		if _, _, found := s.Nearest(a, b, 0.29, nil); found {
			t.Errorf("the %s is found out of reach", name)
		}
		if allocations := testing.AllocsPerRun(10, func() { s.Nearest(a, b, 1, nil) }); allocations > 0 {
			t.Errorf("the %s makes %g allocations", name, allocations)
		}
	}
	if distance, normal, _ := all["hull"].Nearest(xyz(1.9, -0.5, 0), xyz(1.9, 3, 0), 1, nil); math.Abs(distance+0.1) > 1e-7 || normal.X < 0.9999 {
		t.Errorf("from inside, it is %g along %v", distance, normal)
	}
	if _, _, found := all["compound"].Nearest(geom.Vec3{}, geom.Vec3{}, 1, slices.Repeat([]bool{true}, 64)); found {
		t.Error("a part that is gone is found")
	}
}

func TestTreesMatchBruteForce(t *testing.T) {
	d := newDice()
	var boxes []geom.Box
	for i := range 500 {
		at := d.vec().Scale(3 * float64(min(i%10, 1))) // a tenth are in one place
		boxes = append(boxes, geom.Bound(at).Grow(d.Float64()))
	}
	var tree Tree
	tree.Build(boxes, 1)
	paired, found := map[[2]int32]int{}, map[[2]int32]int{}
	tree.Pairs(func(a, b int32) { paired[[2]int32{min(a, b), max(a, b)}]++ })
	for a := range int32(len(boxes)) {
		tree.Search(boxes[a], func(b int32) { found[[2]int32{a, b}]++ })
		for b := range a {
			if want := int(bit(boxes[a].Overlaps(boxes[b]))); paired[[2]int32{b, a}] != want || found[[2]int32{a, b}] != want {
				t.Fatalf("%d and %d should be found %d times", a, b, want)
			}
		}
	}
}

func BenchmarkMeshOfTwoMillion(b *testing.B) {
	plane, _ := shape.Plane(100, 100, 1000, 1000)
	for b.Loop() {
		Mesh(plane)
	}
}
