package roll_test

import (
	"testing"

	"github.com/jostle/jostle/internal/scenetest"
)

func TestAHeapAtOnePointSpreadsOut(t *testing.T) {
	w := scenetest.Load(t, "balls: {heap: {surface: {plane: [30, 30]}, spawn: {points: [[0, 0, 0]], count: 300}, radius: 0.2}}")
	balls := w.Run(60)
	for i, a := range balls {
		for _, b := range balls[:i] {
			if apart := a.Position.Sub(b.Position).Len(); apart < 0.38 {
				t.Fatalf("two are %g apart", apart)
			}
		}
	}
}
