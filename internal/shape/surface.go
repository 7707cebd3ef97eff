package shape

import (
	"math"
	"sync"

	"github.com/jostle/jostle/components/geom"
)

// surface answers the queries from the mesh itself. Each part is made when first needed.
type surface struct {
	seams func() seams
	tree  func() *tree
}

// seams is what pairEdges finds.
type seams struct{ closed, oriented bool }

func newSurface(m *geom.Mesh) *surface {
	welded := sync.OnceValue(func() *geom.Mesh { return Weld(m) }) // so that no ray slips through a seam
	return &surface{
		seams: sync.OnceValue(func() (s seams) {
			s.closed, s.oriented = pairEdges(welded().Faces)
			return s
		}),
		tree: sync.OnceValue(func() *tree { return newTree(welded()) }),
	}
}

func (s *surface) solid() bool { return s.seams().closed }

func (s *surface) contains(p geom.Vec3) bool {
	seams := s.seams()
	if !seams.closed {
		return false
	}
	t := s.tree()
	// Where the winding can be trusted, parts that overlap add up instead of cancelling.
	if winding := t.winding(0, p); winding%2 != 0 || seams.oriented && winding != 0 {
		return true
	}
	_, touching := t.closest(p, Touch)
	return touching
}

func (s *surface) closest(p geom.Vec3) geom.Vec3 {
	nearest, _ := s.tree().closest(p, math.Inf(1))
	return nearest
}

func (s *surface) ray(from, direction geom.Vec3, length float64) (float64, bool) {
	return s.tree().ray(from, direction, length)
}
