package shape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Line returns one polyline through the points, with each leg cut into equal
// segments; 0 means 1. A point that repeats the one before it is left out.
func Line(points []geom.Vec3, segments int) (*geom.Mesh, error) {
	if err := checkFinite("the line", points); err != nil {
		return nil, err
	}
	points = slices.Compact(slices.Clone(points))
	if len(points) < 2 {
		return nil, errors.New("a line needs at least 2 different points")
	}
	if segments < 0 {
		return nil, fmt.Errorf("segments must be at least 1, not %d", segments)
	}
	segments = max(segments, 1)
	count := gridArea(float64(len(points)-1), float64(segments)) + 1
	if err := checkCounts("with so many segments the line", count, 0); err != nil {
		return nil, err
	}

	vertices := append(make([]geom.Vec3, 0, int(count)), points[0])
	for leg, end := range points[1:] {
		for i := 1; i < segments; i++ {
			vertices = append(vertices, points[leg].Lerp(end, float64(i)/float64(segments)))
		}
		vertices = append(vertices, end)
	}
	path := make([]int32, len(vertices))
	for i := range path {
		path[i] = int32(i)
	}
	return &geom.Mesh{Vertices: vertices, Lines: [][]int32{path}}, nil
}
