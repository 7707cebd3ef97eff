package walk

import (
	"math"
	"testing"

	"github.com/jostle/jostle/internal/shape"
	"github.com/jostle/jostle/internal/surface"
)

// A globe with a lid has faces of three, four and nine sides. The flood starts near the end of its marks, and so renews them.
func TestFloodsCountHopsAsRelaxationDoes(t *testing.T) {
	mesh, _ := shape.Sphere(1, 9, 6)
	mesh.Faces = append(mesh.Faces[9:], []int32{8, 7, 6, 5, 4, 3, 2, 1, 0})
	s, err := surface.New(mesh)
	if err != nil {
		t.Fatal(err)
	}
	n := s.Network()
	a, faces := newAtlas(n, mesh.Bounds(), nil), int32(len(n.Centres))
	if got := len(n.Neighbours(faces - 1)); got != 9 {
		t.Fatalf("the lid has %d neighbours", got)
	}
	f := flood{}
	f.begin(&a, 0)
	f.edge = math.MaxInt32 - 2*faces
	for from := range faces {
		want := make([]int32, faces)
		for face := range faces {
			want[face] = faces
		}
		want[from] = 0
		for i := range faces * faces {
			for _, next := range n.Neighbours(i % faces) {
				want[next] = min(want[next], want[i%faces]+1)
			}
		}
		for f.begin(&a, a.cells[from]); f.next < len(f.queue); {
			f.spread(&a)
		}
		for face, cell := range a.cells {
			if got := f.hops[cell] - f.base; got != want[face] {
				t.Fatalf("face %d is %d hops from %d, not %d", face, got, from, want[face])
			}
		}
	}
}
