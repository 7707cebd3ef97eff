package fabric

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func sheet(n int) *geom.Mesh {
	m, _ := shape.Plane(2, 2, n, n)
	return m
}

func TestACleanMeshIsKept(t *testing.T) {
	m := sheet(4)
	c := Prepare(m)
	if !reflect.DeepEqual(c.Mesh.Vertices, m.Vertices) || !reflect.DeepEqual(c.Mesh.Faces, m.Faces) || c.Welded+c.Degenerate+c.Doubled != 0 {
		t.Errorf("got %+v", c)
	}
}

func TestASoupIsMended(t *testing.T) {
	whole, soup := sheet(3), &geom.Mesh{Vertices: []geom.Vec3{{Y: 9}}}
	add := func(corners ...int32) {
		var face []int32
		for _, v := range corners {
			face, soup.Vertices = append(face, int32(len(soup.Vertices))), append(soup.Vertices, whole.Vertices[v])
		}
		soup.Faces = append(soup.Faces, face)
	}
	for _, f := range whole.Faces {
		add(f[0], f[1], f[2])
		add(f[0], f[2], f[3])
	}
	for _, f := range whole.Faces {
		add(f[2], f[1], f[0]) // the same triangle from behind
		add(f[3], f[1], f[0]) // along the other diagonal
	}
	add(0, 1, 2)
	add(5, 5, 6)
	c := Prepare(soup)
	if len(c.Mesh.Vertices) != 16 || len(c.Mesh.Faces) != 18 || c.Degenerate != 2 || c.Doubled != 18 {
		t.Errorf("%d vertices, %d faces, %d degenerate, %d doubled", len(c.Mesh.Vertices), len(c.Mesh.Faces), c.Degenerate, c.Doubled)
	}
	for v, source := range c.Source {
		if c.Mesh.Vertices[v] != soup.Vertices[source] {
			t.Errorf("vertex %d is not at its source", v)
		}
	}
}

// pieces returns the number of faces in each connected part, in rising order.
func pieces(m *geom.Mesh) (sizes []int) {
	k, seen := newCutter(m), make([]bool, len(m.Faces))
	for first := range m.Faces {
		size := 0
		for open := []int32{int32(first)}; len(open) > 0; open = open[1:] {
			if f := open[0]; !seen[f] {
				seen[f], size = true, size+1
				for _, v := range m.Faces[f] {
					open = append(open, k.around[v]...)
				}
			}
		}
		if size > 0 {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	return sizes
}

func line(points ...geom.Vec3) *geom.Mesh {
	m, _ := shape.Line(points, 1)
	return m
}

func TestCuts(t *testing.T) {
	ball, _ := shape.Box(geom.Vec3{X: 0.8, Y: 1, Z: 0.8}, [3]int{})
	for name, c := range map[string]struct {
		knife  *geom.Mesh
		added  int
		pieces []int
	}{
		"across":          {line(geom.Vec3{Z: -2}, geom.Vec3{Z: 2}), 11, []int{50, 50}},
		"through middles": {line(geom.Vec3{X: 0.1, Z: -2}, geom.Vec3{X: 0.1, Z: 2}), 11, []int{50, 50}},
		"slit":            {line(geom.Vec3{Z: -0.4}, geom.Vec3{Z: 0.4}), 3, []int{100}},
		"miss":            {line(geom.Vec3{X: 3}, geom.Vec3{X: 3, Z: 1}), 0, []int{100}},
		"punch":           {ball, 16, []int{16, 84}},
	} {
		cloth := Prepare(sheet(10))
		if added := cloth.Cut(c.knife); added != c.added || !slices.Equal(pieces(cloth.Mesh), c.pieces) {
			t.Errorf("%s: added %d, and left %v", name, added, pieces(cloth.Mesh))
		}
	}
}

func TestAnyCurveFromEdgeToEdgeMakesTwoPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		m := sheet(20)
		if trial%2 == 1 {
			m.Faces = nil
			for _, t := range shape.Triangles(sheet(20)) {
				m.Faces = append(m.Faces, t[:])
			}
		}
		var points []geom.Vec3
		for i := range 5 {
			points = append(points, geom.Vec3{X: random.Float64() - 0.5, Z: float64(i-2) * 0.55})
		}
		cloth, knife := Prepare(m), line(points...)
		cloth.Cut(knife)
		if got := pieces(cloth.Mesh); len(got) != 2 {
			t.Fatalf("trial %d left %v", trial, got)
		}
		for _, p := range cloth.Mesh.Vertices[len(m.Vertices):] {
			if far := shape.New(knife).Closest(p).Sub(p).Len(); far > 0.1 {
				t.Fatalf("trial %d cut %g from the knife", trial, far)
			}
		}
	}
}
