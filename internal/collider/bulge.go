package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// Bulge returns the most by which the part of a shape that is in a box can stand out
// between points that are a span apart and outside it, and whether any of it is there.
// It is an estimate, from how far the surface turns: 0 on one face, and large at a rod or a rim.
func (s *Shape) Bulge(box geom.Box, span float64, gone []bool) (bulge float64, present bool) {
	if !overlap(&s.bounds, &box) {
		return 0, false
	}
	if s.radius > 0 {
		return span * span / (8 * s.radius), true
	}
	var turn turning
	if s.tree == nil {
		turn.addFaces(&s.convex, box)
	} else {
		s.tree.Search(box, func(number int32) {
			if s.mesh != nil {
				turn.addTriangle(s.mesh, number, &box)
			} else if !isGone(gone, number) {
				turn.addFaces(&s.parts[number].convex, box)
			}
		})
	}
	return float64(math.Sqrt(turn.square) * span / 4), turn.present
}

// turning is how far some normals are from the first of them.
type turning struct {
	present bool
	first   geom.Vec3
	square  float64 // of the longest chord
}

func (t *turning) add(normal geom.Vec3) {
	if t.first == (geom.Vec3{}) {
		t.first = normal
	}
	t.square = max(t.square, square(normal.Sub(t.first)))
}

// addFaces adds those of a hull whose planes pass through a box.
func (t *turning) addFaces(hull *convex, box geom.Box) {
	centre, half := box.Centre(), box.Size().Scale(0.5)
	within := *t
	for i := range hull.faces {
		f := &hull.faces[i]
		switch height, reach := f.normal.Dot(centre)-f.offset, abs(f.normal).Dot(half); {
		case height > reach:
			return
		case height > -reach && square(f.normal.Add(within.first)) > grazing: // the two sides of a slab meet in no edge
			within.add(f.normal)
		}
	}
	*t, t.present = within, true
}

func (t *turning) addTriangle(m *mesh, number int32, box *geom.Box) {
	const rim = 4 // the square of the chord of a half turn
	corners := m.triangles[number]
	a, b, c := m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]
	if own := (geom.Box{Min: lesser(a, lesser(b, c)), Max: greater(a, greater(b, c))}); !overlap(&own, box) {
		return
	}
	t.present = true
	t.add(shape.AreaVector(a, b, c).Unit())
	for i, wing := range m.wings[number] {
		if wing < 0 && box.Overlaps(geom.Bound(m.vertices[corners[i]], m.vertices[corners[(i+1)%3]])) {
			t.square = rim
		}
	}
}
