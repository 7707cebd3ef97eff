package walk_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestACrowdAtOnePointFillsTheNearestFaces(t *testing.T) {
	// There are 2n² + 2n + 1 squares within n hops of one.
	const hops, count = 70, 9941
	w := scenetest.Load(t, "walkers: {crowd: {surface: {plane: [151, 151], cells: 151}, spawn: {count: 9941, at: [0, 0, 0]}}}")
	faces := map[float64]bool{}
	for _, face := range w.Numbers("face_index") {
		faces[face] = true
	}
	if len(faces) != count {
		t.Errorf("they hold %d faces, not %d", len(faces), count)
	}
	for _, e := range w.Run(0) {
		if math.Abs(e.Position.X)+math.Abs(e.Position.Z) > hops+0.01 {
			t.Fatalf("one is at %v", e.Position)
		}
	}
}
