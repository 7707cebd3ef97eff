package collider

import (
	"math"
	"testing"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

func TestFencesHoldOffAllThatIsNear(t *testing.T) {
	const reach, tolerance = 0.3, 0.01
	ring, _ := shape.Torus(0.6, 0.3, 12, 8)
	d, truth, mesh := newDice(), shape.New(ring), Mesh(ring)
	var v Surveyor
	for range 500 {
		p := d.vec().Scale(0.5)
		v.Look(mesh, nil, []geom.Vec3{p}, reach, tolerance)
		if want := truth.Closest(p).Sub(p).Len(); (v.Count > 0) != (want < reach) || v.Count > 0 && math.Abs(v.Fences[0].Distance-want) > 1e-9 {
			t.Fatalf("from %v it is %g away, but the survey is %+v", p, want, v.Survey)
		}
		for range 30 {
			q := truth.Closest(p.Add(d.vec().Scale(0.2)))
			fenced := q.Sub(p).Len() >= v.Clear-1e-9
			for _, f := range v.Fences[:v.Count] {
				fenced = fenced || q.Sub(p).Dot(f.Normal)+f.Distance <= tolerance
			}
			if !fenced {
				t.Fatalf("from %v, no fence hides %v", p, q)
			}
		}
	}
}

func TestFencesOfABox(t *testing.T) {
	crate := box(t, xyz(2, 2, 2), geom.Vec3{})
	for name, c := range map[string]struct {
		corners  []geom.Vec3
		normal   geom.Vec3
		distance float64
	}{
		"over a face":    {[]geom.Vec3{xyz(0.5, 1.5, 0)}, xyz(0, 1, 0), 0.5},
		"inside":         {[]geom.Vec3{xyz(0.9, 0.5, 0)}, xyz(1, 0, 0), -0.1},
		"by an edge":     {[]geom.Vec3{xyz(1.3, 1.4, 0)}, xyz(0.6, 0.8, 0), 0.5},
		"across an edge": {[]geom.Vec3{xyz(3, 0, 0), xyz(0, 3, 0)}, xyz(1, 1, 0).Unit(), math.Sqrt(0.5)},
		"over a corner":  {[]geom.Vec3{xyz(4, 0, 0), xyz(0, 4, 0), xyz(0, 0, 4)}, xyz(1, 1, 1).Unit(), math.Sqrt(1.0 / 3)},
	} {
		var v Surveyor
		v.Look(crate, nil, c.corners, 1, 0)
		if f := v.Fences[0]; f.Normal.Sub(c.normal).Len() > 1e-6 || math.Abs(f.Distance-c.distance) > 1e-6 {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func TestOnlyEdgesAndRimsBulge(t *testing.T) {
	sheet, _ := shape.Plane(2, 2, 3, 3)
	for name, s := range map[string]*Shape{"box": box(t, xyz(2, 2, 2), xyz(0, -1, 0)), "sheet": Mesh(sheet)} {
		at := func(p geom.Vec3) (float64, bool) { return s.Bulge(geom.Bound(p).Grow(0.2), 1, nil) }
		flat, onFace := at(xyz(0.3, 0, 0))
		sharp, onEdge := at(xyz(1, 0, 0))
		if _, above := at(xyz(0, 0.3, 0)); flat > 1e-9 || sharp < 0.35 || !onFace || !onEdge || above {
			t.Errorf("%s: %g on the face and %g at the edge; found %v, %v and %v", name, flat, sharp, onFace, onEdge, above)
		}
	}
}
