package fracture

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/disjoint"
	"github.com/jostle/jostle/internal/reuse"
	"github.com/jostle/jostle/internal/shape"
)

// skinner puts faces on wires. It holds the scratch of one goroutine.
type skinner struct {
	origin geom.Vec3 // of the wires
	slack  float64
	crumb  float64 // the volume under which an island is dropped
	whole  Solid   // whose faces have the wires' first numbers

	mesh     geom.Mesh
	inner    []bool
	corners  []int32 // the store of mesh.Faces
	sides    []pair  // a face, and twice an edge, plus 1 if it is reversed
	arcs     []arc
	next     []int32 // by point
	joined   disjoint.Sets
	all      []int32
	stations []station
}

// arc is a side of a face, in the direction that the face runs.
type arc struct{ from, to int32 }

// solids returns the islands of a wire, and spoils it.
func (s *skinner) solids(w *wire) []Solid {
	if len(w.edges) == 0 {
		return nil
	}
	s.shrinkSpecks(w)
	if !s.skin(w, false) {
		s.knit(w)
		s.skin(w, true)
	}
	if len(s.mesh.Faces) == 0 {
		return nil
	}
	s.next = reuse.Zeroed(s.next, len(w.points))

	var solids []Solid
	for _, island := range s.islands() {
		solid := Solid{extract(&s.mesh, island, s.next), make([]bool, len(island))}
		if volumeOf(solid.Mesh.Vertices, solid.Mesh.Faces) <= s.crumb {
			continue
		}
		for i, face := range island {
			solid.Inner[i] = s.inner[face]
		}
		for i, p := range solid.Mesh.Vertices {
			solid.Mesh.Vertices[i] = p.Add(s.origin)
		}
		solids = append(solids, solid)
	}
	return solids
}

// skin makes s.mesh and s.inner, in the order of the wire's faces. Unless the
// wire is knitted it gives up, with false, at a face that is not one convex loop.
func (s *skinner) skin(w *wire, knitted bool) bool {
	s.mesh = geom.Mesh{Vertices: w.points, Faces: s.mesh.Faces[:0]}
	s.inner, s.corners, s.sides = s.inner[:0], s.corners[:0], s.sides[:0]
	s.next = reuse.Resized(s.next, len(w.points))
	for i, e := range w.edges {
		s.sides = append(s.sides, pairOf(e.left, int32(2*i)), pairOf(e.right, int32(2*i+1)))
	}
	slices.Sort(s.sides)
	for border := range runs(s.sides, sameFirst) {
		face := border[0].first()
		s.arcs = s.arcs[:0]
		for _, side := range border {
			e := w.edges[side.second()/2]
			if side.second()%2 == 1 {
				e = e.reversed()
			}
			s.arcs = append(s.arcs, arc{e.from, e.to})
		}
		if loop := s.soleLoop(); loop != nil && convexLoop(w.points, loop) {
			s.mesh.Faces = append(s.mesh.Faces, loop)
		} else if knitted {
			s.mesh.Faces = fill(s.mesh.Faces, w.points, s.arcs)
		} else {
			return false
		}
		inner := int(face) >= len(s.whole.Mesh.Faces) || int(face) < len(s.whole.Inner) && s.whole.Inner[face]
		for len(s.inner) < len(s.mesh.Faces) {
			s.inner = append(s.inner, inner)
		}
	}
	return true
}

// soleLoop returns the polygon of s.arcs, or nil unless they make just one.
func (s *skinner) soleLoop() []int32 {
	for _, a := range s.arcs {
		s.next[a.from] = a.to
	}
	start, first := len(s.corners), s.arcs[0].from
	at := first
	for i := range s.arcs {
		s.corners = append(s.corners, at)
		if at = s.next[at]; (at == first) != (i == len(s.arcs)-1) {
			return nil
		}
	}
	if len(s.arcs) < 3 {
		return nil
	}
	return s.corners[start:]
}

// convexLoop reports whether a flat polygon has no dent beyond rounding.
func convexLoop(points []geom.Vec3, loop []int32) bool {
	if len(loop) == 3 {
		return true
	}
	normal := shape.FaceArea(points, loop).Unit()
	hub, at := points[loop[0]], points[loop[len(loop)-1]]
	in := at.Sub(points[loop[len(loop)-2]])
	for _, vertex := range loop {
		out := points[vertex].Sub(at)
		if turn := in.Cross(out).Dot(normal); turn <= 0 && turn <= -1e-9*in.Dot(out) {
			return false
		}
		// A loop that goes round twice has no dent either, but its fan folds.
		if spoke := at.Sub(hub); spoke.Cross(out).Dot(normal) < -1e-9*(squared(spoke)+squared(out)) {
			return false
		}
		at, in = points[vertex], out
	}
	return true
}

// islands returns the faces of each separate part of s.mesh, cavities included.
func (s *skinner) islands() [][]int32 {
	s.joined.Reset(len(s.mesh.Vertices))
	apart := len(s.mesh.Vertices)
	s.all = s.all[:0]
	for f, face := range s.mesh.Faces {
		s.all = append(s.all, int32(f))
		for _, vertex := range face[1:] {
			if s.joined.Join(face[0], vertex) {
				apart--
			}
		}
	}
	if apart == 1 {
		return [][]int32{s.all}
	}

	shells := shellsOf(&s.mesh)
	meshes, volumes := make([]*geom.Mesh, len(shells)), make([]float64, len(shells))
	for i, shell := range shells {
		meshes[i] = extract(&s.mesh, shell, s.next)
		volumes[i] = volumeOf(meshes[i].Vertices, meshes[i].Faces)
	}
	if slices.Min(volumes) >= -s.crumb {
		return shells
	}
	for i, around := range enclosers(meshes) {
		if volumes[i] >= -s.crumb {
			continue
		}
		// A cavity belongs to the least shell round it. Where a surface has
		// passed through itself there may be none, and the greatest takes it.
		host, least := slices.Index(volumes, slices.Max(volumes)), math.Inf(1)
		for _, j := range around {
			if volumes[j] > 0 && volumes[j] < least {
				host, least = j, volumes[j]
			}
		}
		shells[host], shells[i] = append(shells[host], shells[i]...), nil
	}
	return slices.DeleteFunc(shells, func(shell []int32) bool { return shell == nil })
}
