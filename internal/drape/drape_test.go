package drape

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
	"github.com/jostle/jostle/internal/shape"
)

func TestAStringIsACapsule(t *testing.T) {
	const radius, length = 0.1, 3.0
	rest := []geom.Vec3{{}, {X: 1, Y: 2, Z: 2}, geom.Vec3{X: 1, Y: 2, Z: 2}.Scale(0.3)}
	d := Drape{Positions: rest, Radii: []float64{radius, radius, radius}}
	d.Shape(&Topology{Pattern: &Pattern{Rest: rest}, Lines: [][2]int32{{0, 2}, {1, 2}}})
	want := math.Pi * radius * radius * (length + 4*radius/3) * 3 / math.Pi // a dodecagon has 3/π of its circle
	if got := mass.OfMesh(&d.Mesh).Volume; math.Abs(got/want-1) > 0.01 || !shape.New(&d.Mesh).Solid() {
		t.Errorf("it holds %g of %g, or is open", got, want)
	}
}

func TestStrandsEndAtForksAndCloseLoops(t *testing.T) {
	got := strandsOf([][2]int32{{0, 1}, {1, 2}, {2, 3}, {4, 2}, {5, 6}, {6, 7}, {7, 5}}, 9)
	if want := [][]int32{{0, 1, 2}, {2, 3}, {2, 4}, {5, 6, 7, 5}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v", got)
	}
}

func TestATearChangesTheFaces(t *testing.T) {
	pattern := &Pattern{Rest: []geom.Vec3{{}, {X: 1}, {Z: 1}, {X: 1, Z: 1}}}
	whole, torn := &Topology{Pattern: pattern, Faces: [][3]int32{{0, 2, 1}, {1, 2, 3}}}, &Topology{Pattern: pattern, Faces: [][3]int32{{1, 2, 3}}}
	d := Drape{Positions: pattern.Rest}
	if !d.Shape(whole) || d.Shape(whole) || !d.Shape(torn) || !slices.Equal(d.Mesh.Vertices, pattern.Rest[1:]) || !slices.Equal(d.Mesh.Faces[0], []int32{0, 1, 2}) {
		t.Errorf("got %+v", d.Mesh)
	}
	if torn.Check() != nil || (&Topology{Pattern: pattern, Lines: [][2]int32{{0, 4}}}).Check() == nil || new(Topology).Check() == nil {
		t.Error("Check is wrong")
	}
}
