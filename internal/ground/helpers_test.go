package ground

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/corpus"
	"github.com/jostle/jostle/internal/meshfile"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/shape"
)

const (
	radius = 0.2
	pace   = 1.34 / 30 // a walker's step in one tick
)

var (
	usual = Walkable{MaxSlope: 45 * geom.Degree, MaxStep: 0.4, Height: 1.8}
	east  = geom.Vec2{X: 1}
)

type meshes = []*geom.Mesh

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(terrain, obstacles meshes) *Ground { return must(New(terrain, obstacles, usual)) }

// placed returns m turned about Y by an angle in degrees, and then moved.
func placed(m *geom.Mesh, degrees float64, at geom.Vec3) *geom.Mesh {
	return shape.Transform(m, v(1, 1, 1), geom.Euler(v(0, degrees*geom.Degree, 0)), at)
}

func plane(x, z float64) *geom.Mesh { return must(shape.Plane(x, z, 1, 1)) }

// block returns a closed box between two corners.
func block(low, high geom.Vec3) *geom.Mesh {
	return placed(must(shape.Box(high.Sub(low), [3]int{1, 1, 1})), 0, low.Lerp(high, 0.5))
}

func pillar(x, z, r float64) *geom.Mesh {
	return placed(must(shape.Cylinder(r, 3, 24, 1)), 0, v(x, 1.5, z))
}

// ribbon returns a one-sided path between z = -1 and z = 1, through pairs of x and y.
func ribbon(profile ...float64) *geom.Mesh {
	m := &geom.Mesh{}
	for i := int32(0); int(i) < len(profile); i += 2 {
		m.Vertices = append(m.Vertices, v(profile[i], profile[i+1], -1), v(profile[i], profile[i+1], 1))
		if i > 0 {
			m.Faces = append(m.Faces, []int32{i - 2, i - 1, i + 1, i})
		}
	}
	return m
}

// bottomless returns m without the faces at its least height.
func bottomless(m *geom.Mesh) *geom.Mesh {
	open, base := &geom.Mesh{Vertices: m.Vertices}, m.Bounds().Min.Y
	for _, face := range m.Faces {
		for _, i := range face {
			if m.Vertices[i].Y > base+1e-9 {
				open.Faces = append(open.Faces, face)
				break
			}
		}
	}
	return open
}

// hills returns a square height field with a metre to each cell.
func hills(cells int, height float64) *geom.Mesh {
	m := must(shape.Plane(float64(cells), float64(cells), cells, cells))
	for i, p := range m.Vertices {
		m.Vertices[i].Y = height * random.Key(1).Noise(p.Scale(0.1))
	}
	return m
}

func level(t testing.TB, name string) *geom.Mesh {
	return must(meshfile.Read(name, corpus.Read(t, "levels/"+name))).Mesh
}

// walk takes the same step some number of times.
func walk(g *Ground, p geom.Vec3, step geom.Vec2, times int, off []bool) geom.Vec3 {
	for range times {
		p = g.Move(p, step, radius, off)
	}
	return p
}

// scatter returns free places all over a box.
func scatter(g *Ground, box geom.Box, count int, key random.Key) (places []geom.Vec3) {
	area := g.Area(box)
	for i := uint64(0); len(places) < count; i++ {
		if p, ok := area.Sample(key.With(i)); ok && g.Free(p, radius, nil) {
			places = append(places, p)
		}
	}
	return places
}

func expectAt(t *testing.T, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.005) {
		t.Errorf("at %.4f, want %.4f", got, want)
	}
}

// soup answers questions about meshes by trying every triangle.
type soup []triangle

type triangle struct {
	a, b, c geom.Vec3
	bounds  geom.Box
}

func newSoup(all ...*geom.Mesh) (s soup) {
	for _, m := range all {
		for _, t := range shape.Triangles(m) {
			a, b, c := m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
			s = append(s, triangle{a, b, c, geom.Bound(a, b, c).Grow(1e-6)})
		}
	}
	return s
}

func (s soup) crosses(p, q geom.Vec3) bool {
	bounds := geom.Bound(p, q)
	for i := range s {
		t := &s[i]
		if !t.bounds.Overlaps(bounds) {
			continue
		}
		normal := t.b.Sub(t.a).Cross(t.c.Sub(t.a))
		from, to := p.Sub(t.a).Dot(normal), q.Sub(t.a).Dot(normal)
		if from*to > 0 || math.Abs(from-to) < 1e-12 {
			continue
		}
		x := p.Lerp(q, from/(from-to))
		inside := func(a, b geom.Vec3) bool { return b.Sub(a).Cross(x.Sub(a)).Dot(normal) >= -1e-6*normal.Dot(normal) }
		if inside(t.a, t.b) && inside(t.b, t.c) && inside(t.c, t.a) {
			return true
		}
	}
	return false
}

// over reports whether a triangle is straight above p, between two heights over it.
func (s soup) over(p geom.Vec3, low, high float64) bool {
	return s.crosses(p.Add(v(0, low, 0)), p.Add(v(0, high, 0)))
}
