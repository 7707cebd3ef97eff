package ground

import (
	"math"

	"github.com/jostle/jostle/components/geom"
)

// face is a triangle of the terrain or of an obstacle. Its corners are ordered
// so that, in plan, the inside is on the Perp side of each edge.
type face struct {
	corners  [3]geom.Vec3
	slope    geom.Vec2 // rise per metre along x and z; zero if it is vertical
	owner    owner
	part     int32
	facing   int8  // +1 up, -1 down, 0 if it is vertical
	outline  edges // may bound its mesh as seen from above
	rim      edges // of a floor: not shared with another floor
	walkable bool  // a floor, not a barrier
	riser    bool  // a floor that is too steep to stand on, but only a step high
	covered  bool  // a floor with another close above it
}

// edges is a set of a face's edges. Bit i is the edge from corner i to the next.
type edges uint8

func (e edges) has(i int) bool { return e>>i&1 == 1 }

func (f *face) edge(i int) (from, to geom.Vec3) { return f.corners[i], f.corners[(i+1)%3] }

func (f *face) patch(margin float64) patch {
	return patch{f.corners[0].Flat(), f.corners[1].Flat(), f.corners[2].Flat(), margin}
}

// heightAt returns the height of the face's plane.
func (f *face) heightAt(p geom.Vec2) float64 {
	return f.corners[0].Y + f.slope.Dot(p.Sub(f.corners[0].Flat()))
}

// holds reports whether p is over the face. Slack is in m², and 1e-9 is enough
// that rounding opens no gap between neighbours.
func (f *face) holds(p geom.Vec2, slack float64) bool {
	a, b, c := f.corners[0].Flat().Sub(p), f.corners[1].Flat().Sub(p), f.corners[2].Flat().Sub(p)
	return a.Cross(b) >= -slack && b.Cross(c) >= -slack && c.Cross(a) >= -slack
}

// nearestEdge returns the point on the face's edges that is nearest to p in plan.
func (f *face) nearestEdge(p geom.Vec2) (nearest geom.Vec3, distance float64) {
	distance = math.Inf(1)
	for i := range 3 {
		a, b := f.edge(i)
		q := a.Lerp(b, NearestOn(a.Flat(), b.Flat(), p))
		if d := q.Flat().Sub(p).Len(); d < distance {
			nearest, distance = q, d
		}
	}
	return nearest, distance
}

// clip returns the part of the segment from a to b that is over the face grown by a margin.
func (f *face) clip(a, b geom.Vec2, margin float64) span {
	s := whole
	for i := 0; i < 3 && !s.empty(); i++ {
		from, to := f.edge(i)
		along := to.Sub(from).Flat()
		grown := float64(margin * along.Len())
		s = s.above(along.Cross(a.Sub(from.Flat()))+grown, along.Cross(b.Sub(from.Flat()))+grown)
	}
	return s
}

// excludes reports whether, in plan, other lies wholly beyond one of f's edges, touching it at most.
func (f *face) excludes(other *face) bool {
	for i := range 3 {
		from, to := f.edge(i)
		along := to.Sub(from).Flat()
		depth := func(corner int) float64 { return along.Cross(other.corners[corner].Sub(from).Flat()) }
		if depth(0) <= 1e-9 && depth(1) <= 1e-9 && depth(2) <= 1e-9 {
			return true
		}
	}
	return false
}

// faceSet is faces that can be found by position.
type faceSet struct {
	faces []face
	*index
}

func (s *faceSet) buildIndex(fewestCells int) {
	s.index = newIndex(len(s.faces), fewestCells, func(i int32) patch { return s.faces[i].patch(2 * crack) })
}

func (s *faceSet) bounds() geom.Box {
	box := geom.Bound()
	for i := range s.faces {
		box = box.Union(geom.Bound(s.faces[i].corners[:]...))
	}
	return box
}
