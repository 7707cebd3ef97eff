package ground

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// sheerest is the least upward part of a floor's normal: a slope of 89°.
const sheerest = 0.0175

// survey sorts the triangles of meshes into a Ground's floors and barriers.
type survey struct {
	*Ground
	leastUp  float64 // the cosine of the greatest slope
	steepest float64 // rise per metre, among the floors so far
	openings []opening
}

func (s *survey) addMesh(m *geom.Mesh, o owner) {
	if len(m.Faces) == 0 {
		return
	}
	sh := newSheet(m)
	balanced := sh.turnUpright()
	if o == ofTerrain {
		sh.findFloors(s.leastUp)
		sh.findRisers(s.step)
	}
	// Dropping slivers can open edges in a mesh that is closed.
	parts := s.addParts(sh.topology, balanced && slices.Contains(sh.twin, unshared) && shape.Closed(m))

	barriers := 0
	for _, r := range sh.roles {
		if r == barrier {
			barriers++
		}
	}
	s.barriers.faces = slices.Grow(s.barriers.faces, barriers)
	s.floors.faces = slices.Grow(s.floors.faces, len(sh.roles)-barriers)
	for t, r := range sh.roles {
		f := sh.face(t)
		f.owner, f.part = o, parts[t]
		if r == barrier {
			s.barriers.faces = append(s.barriers.faces, f)
			continue
		}
		s.floors.faces = append(s.floors.faces, f)
		if r == floor {
			s.steepest = max(s.steepest, f.slope.Len())
		}
	}
}

// addEndlessFloor lays a floor with no rim under all of the obstacles, for their walls to stand on.
func (s *survey) addEndlessFloor() {
	inf := math.Inf(1)
	s.bounds = geom.Box{Min: geom.Vec3{X: -inf, Z: -inf}, Max: geom.Vec3{X: inf, Z: inf}}
	s.parts = append(s.parts, part{})
	box := s.barriers.bounds().Union(geom.Box{}).Grow(1)
	corner, size := box.Min.Flat().At(0), box.Size().Scale(2)
	s.floors.faces = []face{{
		corners: [3]geom.Vec3{corner, corner.Add(geom.Vec3{X: size.X}), corner.Add(geom.Vec3{Z: size.Z})},
		owner:   ofTerrain, part: int32(len(s.parts) - 1), facing: 1, walkable: true,
	}}
}

// fences returns upright strips that stand on the polylines of m.
func fences(m *geom.Mesh, height float64) *geom.Mesh {
	strips, up := &geom.Mesh{}, geom.Vec3{Y: height}
	for _, line := range m.Lines {
		for i := 1; i < len(line); i++ {
			a, b, n := m.Vertices[line[i-1]], m.Vertices[line[i]], int32(len(strips.Vertices))
			strips.Vertices = append(strips.Vertices, a, b, b.Add(up), a.Add(up))
			strips.Faces = append(strips.Faces, []int32{n, n + 1, n + 2, n + 3})
		}
	}
	return strips
}
