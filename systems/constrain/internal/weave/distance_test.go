package weave

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// A sheet that is rolled up is as wide over its surface as it was flat.
func TestSpreadGoesStraightOverTheSurface(t *testing.T) {
	flat, _ := shape.Plane(3, 1, 45, 15)
	triangles, rolled := shape.Triangles(flat), []geom.Vec3{}
	for _, p := range flat.Vertices {
		rolled = append(rolled, geom.Vec3{X: math.Sin(p.X), Y: math.Cos(p.X), Z: p.Z})
	}
	sources := []int32{0, 45, 400}
	for point, reaches := range NetOf(rolled, triangles).Spread(sources, triangles) {
		from := func(source int32) float64 { return flat.Vertices[point].Sub(flat.Vertices[source]).Len() }
		for _, r := range reaches {
			if want := from(r.Source); math.Abs(r.Distance-want) > 0.02*want {
				t.Fatalf("point %d is %v from %d, not %v", point, r.Distance, r.Source, want)
			}
		}
		if nearest := min(from(0), from(45), from(400)); from(reaches[0].Source) > 1.02*nearest || reaches[0].Source == reaches[1].Source {
			t.Fatalf("the sources of point %d are %v", point, reaches)
		}
	}
}

func TestAlongKeepsToTheEdges(t *testing.T) {
	points := []geom.Vec3{{}, {X: 3}, {X: 3, Y: 4}, {Y: 1}, {Z: 1}}
	got := NetOf(points, [][2]int32{{0, 1}, {1, 2}, {2, 1}, {3, 4}}).Along(0)
	if got[1] != 3 || got[2] != 7 || !math.IsInf(got[3], 1) {
		t.Errorf("the distances are %v", got)
	}
}
