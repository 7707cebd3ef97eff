// Package tetra fills closed meshes with tetrahedra, and ties a finer mesh to a simulated one.
package tetra

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// MaxTets is the most tetrahedra that one solid may have.
const MaxTets = 1 << 21

// Solid is a volume made of tetrahedra that meet face to face.
type Solid struct {
	Vertices []geom.Vec3
	Tets     [][4]int32 // each has a positive Volume
}

// Fill returns tetrahedra, with edges of about a length, that fill a closed mesh. A box gets
// a regular lattice. Of any other shape, parts much thinner than that length are lost.
func Fill(m *geom.Mesh, cell float64) (*Solid, error) {
	form := shape.New(m)
	if !form.Solid() {
		return nil, errors.New("a solid needs a closed shape, and this one has holes or no faces")
	}
	if !(cell > 0) {
		return nil, fmt.Errorf("the cell size must be more than 0, not %g", cell)
	}
	if b, ok := boxOf(m); ok {
		return b.fill(cell)
	}
	s, err := stuff(form, cell)
	if err != nil {
		return nil, err
	}
	if s.dropCrumbs(); len(s.Tets) == 0 {
		return nil, fmt.Errorf("the shape is too thin for a cell size of %g; give a smaller one", cell)
	}
	s.dropUnused()
	polish(s, form, cell)
	return s, nil
}

func tooFine(cell float64) error {
	return fmt.Errorf("a cell size of %g is too small for this shape: a solid may have %d tetrahedra", cell, MaxTets)
}

// Volume returns a tetrahedron's, which is positive if a, b and c run counter-clockwise seen from d.
func Volume(a, b, c, d geom.Vec3) float64 {
	return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) / 6
}

func (s *Solid) corners(t [4]int32) (a, b, c, d geom.Vec3) {
	return s.Vertices[t[0]], s.Vertices[t[1]], s.Vertices[t[2]], s.Vertices[t[3]]
}

// quality is a tetrahedron's volume over that of a regular one with the same mean square edge.
func quality(a, b, c, d geom.Vec3) float64 {
	var sum float64
	for _, edge := range [...]geom.Vec3{b.Sub(a), c.Sub(a), d.Sub(a), c.Sub(b), d.Sub(b), d.Sub(c)} {
		sum += edge.Dot(edge)
	}
	return 6 * math.Sqrt2 * Volume(a, b, c, d) / (sum / 6 * math.Sqrt(sum/6))
}

// add appends a tetrahedron, turned the right way out.
func (s *Solid) add(a, b, c, d int32) {
	if Volume(s.corners([4]int32{a, b, c, d})) < 0 {
		a, b = b, a
	}
	s.Tets = append(s.Tets, [4]int32{a, b, c, d})
}

// dropUnused removes the vertices that no tetrahedron has. The rest keep their order.
func (s *Solid) dropUnused() {
	number := make([]int32, len(s.Vertices))
	for _, t := range s.Tets {
		for _, v := range t {
			number[v] = 1
		}
	}
	kept := s.Vertices[:0]
	for v, p := range s.Vertices {
		if number[v] != 0 {
			number[v], kept = int32(len(kept)), append(kept, p)
		}
	}
	s.Vertices = slices.Clone(kept)
	for i, t := range s.Tets {
		s.Tets[i] = [4]int32{number[t[0]], number[t[1]], number[t[2]], number[t[3]]}
	}
}
