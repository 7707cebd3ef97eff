package collider

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// MaxFences is enough to hold a point in a corner.
const MaxFences = 3

// Fence is a plane that touches a shape where it is nearest to a probe.
type Fence struct {
	Normal   geom.Vec3 // toward the probe
	Distance float64   // negative inside
	Part     int32
}

// Survey is what a probe may meet of a shape, while it stays near where it is.
type Survey struct {
	Fences [MaxFences]Fence // the nearest first
	Count  int
	Clear  float64   // all of the shape that is nearer than this is behind some fence
	On     geom.Vec3 // the point of the probe that is nearest
}

// Surveyor fences probes off from shapes. It holds only scratch, and serves one goroutine.
type Surveyor struct {
	Survey
	probe, piece convex
	sightings    []Fence
}

// Look surveys a shape from a point, a segment or a triangle, for at least a reach.
// What stands out from a fence by less than a tolerance counts as behind it.
func (v *Surveyor) Look(s *Shape, gone []bool, corners []geom.Vec3, reach, tolerance float64) {
	v.probe.count = copy(v.probe.few[:], corners)
	v.probe.centre = corners[0].Lerp(corners[len(corners)-1], 0.5)
	v.Count, v.Clear, v.On = 0, reach, corners[0]
	switch {
	case s.tree == nil:
		v.Fences[0], v.On, _ = v.sight(&s.convex, math.Inf(1))
		v.Count, v.Clear = 1, math.Inf(1)
	case len(corners) == 1:
		v.surround(s, gone, tolerance)
	default:
		v.nearest(s, gone)
	}
}

// sight returns the fence of one piece, and whether it is within reach.
func (v *Surveyor) sight(piece *convex, reach float64) (f Fence, on geom.Vec3, near bool) {
	if v.probe.count == 1 {
		if f, ok := piece.faceTo(v.probe.centre); ok {
			return f, v.probe.centre, f.Distance <= reach
		}
	}
	c := couple{a: piece, b: &v.probe, turn: BasisOf(geom.Quat{W: 1}), margin: reach}
	p, near := c.separate(c.guess(), false)
	return Fence{Normal: p.normal, Distance: p.gap}, p.onB, near
}

// faceTo is the quick way to a point's fence. It fails beside the edges of a hull.
func (c *convex) faceTo(p geom.Vec3) (f Fence, ok bool) {
	if c.faces == nil {
		return c.roundTo(p), true
	}
	f.Distance = math.Inf(-1)
	for i := range c.faces {
		if height := c.faces[i].normal.Dot(p) - c.faces[i].offset; height > f.Distance {
			f.Normal, f.Distance = c.faces[i].normal, height
		}
	}
	foot := p.Sub(f.Normal.Scale(f.Distance))
	for i := 0; i < len(c.faces) && f.Distance > 0; i++ {
		if c.faces[i].normal.Dot(foot)-c.faces[i].offset > grazing {
			return f, false
		}
	}
	return f, true
}

// roundTo returns the fence of a sphere, a capsule or a bare triangle.
func (c *convex) roundTo(p geom.Vec3) Fence {
	var away, usual geom.Vec3
	if a, b, d := c.few[0], c.few[1], c.few[2]; c.count == 3 {
		away, usual = p.Sub(shape.Blend(shape.NearestWeights(p, a, b, d), a, b, d)), shape.AreaVector(a, b, d)
	} else {
		away, usual = p.Sub(geom.Vec3{Y: geom.Clamp(p.Y, -a.Y, a.Y)}), geom.Vec3{X: 1}
	}
	if length := away.Len(); length > grazing {
		return Fence{Normal: away.Scale(1 / length), Distance: length - c.radius}
	}
	return Fence{Normal: usual.Unit(), Distance: -c.radius}
}

// eachPiece visits the parts or triangles that may be in a box.
func (s *Shape) eachPiece(box geom.Box, gone []bool, room *convex, visit func(piece *convex, number int32)) {
	s.tree.Search(box, func(number int32) {
		if !isGone(gone, number) {
			visit(s.barePiece(number, room), number)
		}
	})
}

func (s *Shape) barePiece(number int32, room *convex) *convex {
	if s.mesh == nil {
		return &s.parts[number].convex
	}
	*room = s.mesh.bare(number)
	return room
}

// nearest finds the one fence of a segment or triangle.
func (v *Surveyor) nearest(s *Shape, gone []bool) {
	s.eachPiece(geom.Bound(v.probe.points()...).Grow(v.Clear), gone, &v.piece, func(piece *convex, number int32) {
		if f, on, near := v.sight(piece, v.Clear); near {
			f.Part = number
			v.Fences[0], v.Count, v.Clear, v.On = f, 1, f.Distance, on
		}
	})
}

// surround fences a point in: by the nearest piece, then by the nearest that is not behind that, and so on.
func (v *Surveyor) surround(s *Shape, gone []bool, tolerance float64) {
	p := v.probe.centre
	v.sightings = v.sightings[:0]
	s.eachPiece(geom.Box{Min: p, Max: p}.Grow(v.Clear), gone, &v.piece, func(piece *convex, number int32) {
		if f, _, near := v.sight(piece, v.Clear); near {
			f.Part = number
			v.sightings = append(v.sightings, f)
		}
	})
	for left := v.sightings; len(left) > 0; v.Count++ {
		next := left[0]
		for _, f := range left {
			if f.Distance < next.Distance {
				next = f
			}
		}
		if v.Count == MaxFences {
			v.Clear = next.Distance
			return
		}
		v.Fences[v.Count] = next
		all, top := left, next.Normal.Dot(p)-next.Distance+tolerance
		left = left[:0]
		for _, f := range all {
			if points := s.barePiece(f.Part, &v.piece).points(); f.Part != next.Part && points[support(points, next.Normal)].Dot(next.Normal) > top {
				left = append(left, f)
			}
		}
	}
}
