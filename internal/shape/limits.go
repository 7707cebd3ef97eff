package shape

import (
	"fmt"

	"github.com/jostle/jostle/components/geom"
)

// The most that one mesh may hold. At both limits it takes about 500 MB.
const (
	MaxVertices = 1 << 23
	MaxFaces    = 1 << 23
)

// checkCounts refuses a mesh that is too big. It counts in floats, which cannot wrap round.
func checkCounts(what string, vertices, faces float64) error {
	switch {
	case faces > MaxFaces:
		return fmt.Errorf("too many cells: %s would have %.12g faces, and the limit is %d", what, faces, MaxFaces)
	case vertices > MaxVertices:
		return fmt.Errorf("too many cells: %s would have %.12g vertices, and the limit is %d", what, vertices, MaxVertices)
	}
	return nil
}

// gridArea returns the cells in a grid of a by b, ready for checkCounts.
func gridArea(a, b float64) float64 { return float64(a * b) }

func checkLengths(what string, lengths ...float64) error {
	for _, length := range lengths {
		if !(length > 0) || !geom.Finite(length) {
			return fmt.Errorf("the size of %s must be finite and above 0, not %g", what, length)
		}
	}
	return nil
}

// settleCells replaces a count of 0 with the usual one, and refuses too few.
func settleCells(what string, cells *int, usual, least int) error {
	if *cells == 0 {
		*cells = usual
	}
	if *cells < least {
		return fmt.Errorf("cells %s must be at least %d, not %d", what, least, *cells)
	}
	return nil
}

func checkFinite(what string, points []geom.Vec3) error {
	for i, p := range points {
		if !p.Finite() {
			return fmt.Errorf("point %d of %s is not finite", i, what)
		}
	}
	return nil
}
