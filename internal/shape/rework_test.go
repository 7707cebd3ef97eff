package shape

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/components/geom"
)

func TestTransformScalesThenTurnsThenMoves(t *testing.T) {
	m := &geom.Mesh{Vertices: []geom.Vec3{v(1, 0, 0)}}
	got := Transform(m, v(2, 1, 1), geom.AxisAngle(v(0, 1, 0), math.Pi/2), v(10, 0, 0)).Vertices[0]
	near(t, "the error", got.Sub(v(10, 0, -2)).Len(), 0, 1e-14)
}

func TestMirrorsKeepFacesOutward(t *testing.T) {
	cube := must(Box(v(1, 1, 1), [3]int{}))
	for _, scale := range []geom.Vec3{v(-1, 2, 3), v(1, -2, -3), v(-1, -2, -3), v(1, 2, -3)} {
		near(t, "the volume", volume(Transform(cube, scale, unturned, geom.Vec3{})), 6, 1e-12)
	}
	near(t, "the volume inside out", volume(InsideOut(cube)), -1, 1e-12)
	near(t, "the original's volume", volume(cube), 1, 1e-12)
}

func TestSubdivideKeepsTheSurfaceAndForetellsItsSize(t *testing.T) {
	m := must(Cylinder(1, 2, 5, 1))
	m.Lines = [][]int32{{0, 1, 2}}
	fine := must(Subdivide(m, 3))
	checkSolid(t, fine, 2)
	near(t, "the volume", volume(fine), volume(m), 1e-12)
	if got, want := takeCensus(fine), takeCensus(m).halved().halved().halved(); got != want {
		t.Errorf("got %v, foretold %v", got, want)
	}
	if len(fine.Faces) != 15*64 || len(fine.Lines[0]) != 17 || !slices.Equal(fine.Vertices[:len(m.Vertices)], m.Vertices) {
		t.Errorf("%d faces, and a line of %d", len(fine.Faces), len(fine.Lines[0]))
	}
}

func TestConcavePolygonsAreCutWithoutFolding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Any radii at rising angles make a simple polygon, whose area is that of its wedges.
		radii := rapid.SliceOfN(rapid.IntRange(1, 9), 4, 24).Draw(t, "radii")
		m, want, step := &geom.Mesh{Faces: [][]int32{nil}}, 0.0, 2*math.Pi/float64(len(radii))
		for i, r := range radii {
			m.Vertices = append(m.Vertices, geom.Vec2{X: float64(r)}.Turn(float64(i)*step).At(0))
			m.Faces[0] = append(m.Faces[0], int32(i))
			want += float64(r*radii[(i+1)%len(radii)]) * math.Sin(step) / 2
		}
		m = Transform(m, v(1, 1, 1), newDice(rapid.Uint64().Draw(t, "seed")).turn(), v(5000, 0, 0))
		near(t, "the area", area(m), want, 1e-7)
		near(t, "the area once subdivided", area(must(Subdivide(m, 2))), want, 1e-7)
	})
}

// soup gives every face its own vertices, each a little out of place.
func soup(m *geom.Mesh) *geom.Mesh {
	loose, d := new(geom.Mesh), newDice(1)
	for _, face := range m.Faces {
		var corners []int32
		for _, vertex := range face {
			corners = append(corners, int32(len(loose.Vertices)))
			loose.Vertices = append(loose.Vertices, m.Vertices[vertex].Add(d.point(Touch/4)))
		}
		loose.Faces = append(loose.Faces, corners)
	}
	return loose
}

func TestWeldMendsASoup(t *testing.T) {
	loose := soup(must(Sphere(1, 12, 6)))
	checkSolid(t, Weld(loose), 2)
	if !Closed(loose) {
		t.Error("the soup is not closed")
	}
	if loose.Faces = loose.Faces[1:]; Closed(loose) {
		t.Error("it is closed with a face missing")
	}
}

func TestWeldDropsWhatCollapses(t *testing.T) {
	got := Weld(&geom.Mesh{
		Vertices: []geom.Vec3{v(0, 0, 0), v(1, 0, 0), v(0, 0, 1e-7), v(0, 1, 0)},
		Faces:    [][]int32{{0, 1, 2}, {0, 1, 3, 2}},
		Lines:    [][]int32{{0, 2}, {2, 3}},
	})
	want := &geom.Mesh{Vertices: []geom.Vec3{v(0, 0, 0), v(1, 0, 0), v(0, 1, 0)}, Faces: [][]int32{{0, 1, 2}}, Lines: [][]int32{{0, 2}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
