package shape

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
)

// pair is one solid, answered from its mesh and from its formula, and how far apart those lie.
type pair struct {
	name        string
	mesh, exact *Shape
	gap         float64
}

func pairs(turn geom.Quat, at geom.Vec3) []pair {
	both := func(name string, m *geom.Mesh, gap float64) pair {
		m = Transform(m, v(1, 1, 1), turn, at)
		return pair{name, New(m), New(m), gap}
	}
	box := both("box", must(Box(v(2, 1, 3), [3]int{2, 3, 1})), 1e-9)
	sphere, cylinder := both("sphere", must(Sphere(1.5, 0, 0)), 0.003), both("cylinder", must(Cylinder(1, 2.5, 0, 0)), 0.002)
	box.exact.AsBox(v(2, 1, 3), turn, at)
	sphere.exact.AsSphere(1.5, at)
	cylinder.exact.AsCylinder(1, 2.5, turn, at)
	return []pair{box, sphere, cylinder}
}

func distanceTo(s *Shape, p geom.Vec3) float64 { return s.Closest(p).Sub(p).Len() }

func TestMeshesAndFormulaeAgree(t *testing.T) {
	d := newDice(2)
	for _, at := range []geom.Vec3{{}, d.point(3), d.point(5000)} {
		for _, c := range pairs(d.turn(), at) {
			near(t, c.name+"'s bounds", c.mesh.Bounds.Max.Sub(c.exact.Bounds.Max).Len(), 0, 2*c.gap)
			for range 1000 {
				p, direction := at.Add(d.point(2)), d.point(1).Unit()
				distance := distanceTo(c.exact, p)
				near(t, c.name+"'s distance", distanceTo(c.mesh, p), distance, c.gap)
				if !c.exact.Contains(c.exact.Closest(p)) || !c.mesh.Contains(c.mesh.Closest(p)) {
					t.Fatalf("%s does not contain its surface near %v", c.name, p)
				}
				if distance <= c.gap+Touch {
					continue
				}
				if c.mesh.Contains(p) != c.exact.Contains(p) {
					t.Fatalf("%s: disagreement over containing %v", c.name, p)
				}
				// The mesh lies inside the true shape, so what hits it hits that.
				if along, hit := c.mesh.Ray(p, direction, math.Inf(1)); hit {
					exact, _ := c.exact.Ray(p, direction, math.Inf(1))
					near(t, c.name+"'s ray", exact, along, 2*math.Sqrt(c.gap))
					near(t, c.name+"'s hit", distanceTo(c.exact, p.Add(direction.Scale(exact))), 0, 1e-9)
				} else if exact, hit := c.exact.Ray(p, direction, 9); hit && (c.name == "box" || c.exact.Contains(p)) {
					t.Fatalf("%s: only the formula is hit, at %g", c.name, exact)
				}
			}
		}
	}
}

func TestRaysAlongTheAxesStopAtTheirLength(t *testing.T) {
	for i, c := range pairs(unturned, geom.Vec3{}) {
		top := []float64{0.5, 1.5, 1.25}[i]
		for _, s := range []*Shape{c.mesh, c.exact} {
			down, _ := s.Ray(v(0, 5, 0), v(0, -1, 0), 5)
			out, _ := s.Ray(geom.Vec3{}, v(0, 1, 0), 5)
			near(t, c.name+" from above", down, 5-top, 1e-12)
			near(t, c.name+" from inside", out, top, 1e-12)
			near(t, c.name+" from its centre", distanceTo(s, geom.Vec3{}), []float64{0.5, 1.5, 1}[i], c.gap)
			_, short := s.Ray(v(0, 5, 0), v(0, -1, 0), 4.99-top)
			_, away := s.Ray(v(0, 5, 0), v(0, 1, 0), math.Inf(1))
			_, beside := s.Ray(v(2, 5, 0), v(0, -1, 0), math.Inf(1))
			if short || away || beside {
				t.Errorf("%s: short %v, away %v, beside %v", c.name, short, away, beside)
			}
		}
	}
}

func TestTheTreeFindsWhatBruteForceDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(rapid.Uint64().Draw(t, "seed"))
		m := new(geom.Mesh)
		for i := range int32(1 + d.IntN(60)) {
			at := d.point(3)
			m.Vertices = append(m.Vertices, at, at.Add(d.point(1)), at.Add(d.point(1)))
			m.Faces = append(m.Faces, []int32{3 * i, 3*i + 1, 3*i + 2})
		}
		p, direction := d.point(3), d.point(1).Unit()
		least, first := math.Inf(1), math.Inf(1)
		for corners := range slices.Chunk(m.Vertices, 3) {
			a, ab, ac := corners[0], corners[1].Sub(corners[0]), corners[2].Sub(corners[0])
			for i := range 51 {
				for j := range 51 - i {
					least = min(least, a.Add(ab.Scale(float64(i)/50)).Add(ac.Scale(float64(j)/50)).Sub(p).Len())
				}
			}
			// Cramer's rule for p + along·direction = a + u·ab + w·ac.
			o, det := p.Sub(a), -direction.Dot(ab.Cross(ac))
			along, u, w := o.Dot(ab.Cross(ac))/det, -direction.Dot(o.Cross(ac))/det, -direction.Dot(ab.Cross(o))/det
			if along >= 0 && u >= 0 && w >= 0 && u+w <= 1 {
				first = min(first, along)
			}
		}
		s := New(m)
		near(t, "the distance", distanceTo(s, p), least-0.02, 0.02+1e-12)
		if along, hit := s.Ray(p, direction, math.Inf(1)); hit || first < math.Inf(1) {
			near(t, "the hit", along, first, 1e-9)
		}
	})
}

func TestNoRaySlipsThroughAVertexOrAnEdge(t *testing.T) {
	d := newDice(3)
	m := Transform(must(Sphere(1, 16, 8)), v(1, 2, 3), d.turn(), geom.Vec3{})
	s := New(m)
	for _, target := range must(Subdivide(m, 2)).Vertices {
		from := d.point(0.4)
		along, _ := s.Ray(from, target.Sub(from).Unit(), 10)
		near(t, "the hit", along, target.Sub(from).Len(), 1e-9)
	}
}

func TestContainsUnderVerticesEdgesAndWalls(t *testing.T) {
	cube := must(Box(v(2, 2, 2), [3]int{2, 2, 2}))
	patchy := clone(cube)
	rewind(patchy.Faces[10:15])
	octahedron, ring := must(Sphere(1, 4, 2)), must(Torus(1, 0.5, 4, 4))
	inCube := func(p geom.Vec3) bool { return max(p.X, p.Y, p.Z) <= 1 }
	for name, c := range map[string]struct {
		mesh   *geom.Mesh
		inside func(folded geom.Vec3) bool
	}{
		"cube": {cube, inCube}, "inside out": {InsideOut(cube), inCube}, "patchy": {patchy, inCube}, "soup": {soup(cube), inCube},
		"octahedron": {octahedron, func(p geom.Vec3) bool { return p.X+p.Y+p.Z <= 1 }},
		"ring":       {ring, func(p geom.Vec3) bool { return math.Abs(p.X+p.Z-1)+p.Y <= 0.5 }},
	} {
		s := New(c.mesh)
		for i := range 13 * 13 * 13 {
			p := v(float64(i%13-6), float64(i/13%13-6), float64(i/169-6)).Scale(0.25)
			if s.Contains(p) != c.inside(abs(p)) {
				t.Fatalf("%s: wrong about %v", name, p)
			}
		}
	}
}

func TestContainsHasAMicrometreOfSlack(t *testing.T) {
	c := pairs(unturned, v(0, 0.5, 0))[0]
	for _, s := range []*Shape{c.mesh, c.exact} {
		if !s.Solid() || !s.Contains(v(0.3, 0, 0.2)) || !s.Contains(v(0.3, -0.9e-6, 0.2)) || s.Contains(v(0.3, -1.1e-6, 0.2)) {
			t.Errorf("%T is wrong about its floor", s.form)
		}
	}
}

func TestOverlappingPartsAddUpAndCavitiesAreOutside(t *testing.T) {
	join := func(a, b *geom.Mesh) *Shape {
		for _, face := range b.Faces {
			for i := range face {
				face[i] += int32(len(a.Vertices))
			}
		}
		return New(&geom.Mesh{Vertices: slices.Concat(a.Vertices, b.Vertices), Faces: slices.Concat(a.Faces, b.Faces)})
	}
	cube := must(Box(v(2, 2, 2), [3]int{}))
	if !join(cube, Transform(cube, v(1, 1, 1), unturned, v(0.5, 0.5, 0.5))).Contains(geom.Vec3{}) {
		t.Error("the overlap is outside")
	}
	if join(cube, InsideOut(must(Sphere(0.5, 8, 4)))).Contains(geom.Vec3{}) {
		t.Error("the cavity is inside")
	}
}

func TestOpenShapes(t *testing.T) {
	p := v(3, 1, 0.25)
	for want, m := range map[geom.Vec3]*geom.Mesh{
		v(1, 0, 0.25): must(Plane(2, 2, 3, 3)),
		v(2, 1, 0):    must(Line([]geom.Vec3{{}, v(2, 0, 0), v(2, 2, 0)}, 7)),
		v(1, 1, 1):    {Vertices: []geom.Vec3{{}, v(1, 1, 1)}},
		p:             {},
	} {
		s := New(m)
		near(t, "the error", s.Closest(p).Sub(want).Len(), 0, 1e-12)
		if s.Solid() || s.Contains(want) {
			t.Errorf("%v has an inside", m)
		}
		if _, hit := s.Ray(want.Add(v(0, 1, 0)), v(0, -1, 0), 9); hit != (len(m.Faces) > 0) {
			t.Errorf("%v: hit is %v", m, hit)
		}
	}
}

func TestQueriesAreConcurrentAndAllocateNothing(t *testing.T) {
	for _, c := range pairs(unturned, geom.Vec3{}) {
		for _, s := range []*Shape{c.mesh, c.exact} {
			ask := func() {
				for _, p := range []geom.Vec3{v(0.9, 0.4, 0.9), v(math.NaN(), 0, 0), v(0, math.Inf(1), 0)} {
					s.Contains(p)
					s.Closest(p)
					s.Ray(p, v(-1, 0, 0), 9)
				}
			}
			var group sync.WaitGroup
			for range 4 {
				group.Go(ask)
			}
			group.Wait()
			if n := testing.AllocsPerRun(10, ask); n > 0 {
				t.Errorf("%T allocates %g times", s.form, n)
			}
		}
	}
}

func TestSameBitsOnEveryArchitecture(t *testing.T) {
	d, sum := newDice(4), fnv.New64a()
	torus := Transform(must(Subdivide(must(Torus(1, 0.4, 9, 7)), 1)), v(1, -1.1, 1.2), d.turn(), d.point(1))
	shapes := []*Shape{New(torus), New(must(Hull(torus.Vertices))), New(must(Line(torus.Vertices[:5], 3)))}
	for _, c := range pairs(d.turn(), d.point(1)) {
		shapes = append(shapes, c.mesh, c.exact)
	}
	for _, s := range shapes {
		fmt.Fprint(sum, s.Mesh, s.Bounds)
		for range 100 {
			p := d.point(2)
			along, hit := s.Ray(p, d.point(1).Unit(), 9)
			fmt.Fprint(sum, s.Contains(p), s.Closest(p), along, hit)
		}
	}
	if got := sum.Sum64(); got != 0x6795134f9d2710b2 {
		t.Errorf("got %#x", got)
	}
}

func BenchmarkQueries(b *testing.B) {
	d := newDice(5)
	var points [1024]geom.Vec3
	for i := range points {
		points[i] = d.point(2)
	}
	for _, c := range pairs(d.turn(), geom.Vec3{}) {
		for _, s := range []*Shape{c.mesh, c.exact} {
			run := func(query string, ask func(p geom.Vec3)) {
				b.Run(fmt.Sprintf("%s/%T/%s", c.name, s.form, query), func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						ask(points[i%len(points)])
					}
				})
			}
			run("contains", func(p geom.Vec3) { s.Contains(p) })
			run("closest", func(p geom.Vec3) { s.Closest(p) })
			run("ray", func(p geom.Vec3) { s.Ray(p, v(0.6, 0, 0.8), 9) })
		}
	}
}
