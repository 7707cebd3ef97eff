package tetra

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/shape"
)

// A node moves to the surface if that crosses one of its edges within these shares of the edge.
// They are the ones that keep dihedral angles over 10° (Labelle and Shewchuk 2007).
const (
	warpLong  = 0.28511
	warpShort = 0.39882
)

const (
	pitchPerCell = 1.15 // so that the short edges are one cell long
	maxNodes     = 1 << 24
)

// side is where a node of the lattice is.
type side uint8

const (
	outside side = iota
	on
	inside
)

// stuffing is a body-centred cubic lattice that is being trimmed to a shape.
type stuffing struct {
	Solid
	form  *shape.Shape
	pitch float64
	cells [3]int32

	sides     []side                 // by node: a cell's corner, then its centre
	crossings map[[2]int32]geom.Vec3 // by edge, from its inner node
	cuts      map[[2]int32]int32     // the vertices made of them
}

// stuff fills a shape by isosurface stuffing.
func stuff(form *shape.Shape, cell float64) (*Solid, error) {
	s := &stuffing{form: form, pitch: cell * pitchPerCell, crossings: map[[2]int32]geom.Vec3{}, cuts: map[[2]int32]int32{}}
	size, nodes := form.Bounds.Size(), 2.0
	for i, length := range [3]float64{size.X, size.Y, size.Z} {
		count := float64(2*math.Ceil(length/s.pitch/2)) + 3
		s.cells[i], nodes = geom.Int32(count), nodes*count
	}
	if nodes > maxNodes || !s.layNodes() {
		return nil, tooFine(cell)
	}
	s.warp()
	s.eachTet(s.trim)
	if len(s.Tets) > MaxTets {
		return nil, tooFine(cell)
	}
	return &Solid{s.Vertices, s.Tets}, nil
}

// layNodes makes the lattice, about the shape's middle. It reports whether few enough nodes are inside.
func (s *stuffing) layNodes() bool {
	middle, within := s.form.Bounds.Centre(), 0
	eachCell(s.cells, func(at [3]int32) {
		if 6*within > MaxTets {
			return
		}
		corner := geom.Vec3{X: float64(at[0] - s.cells[0]/2), Y: float64(at[1] - s.cells[1]/2), Z: float64(at[2] - s.cells[2]/2)}
		for _, node := range [2]geom.Vec3{corner, corner.Add(geom.Vec3{X: 0.5, Y: 0.5, Z: 0.5})} {
			p, where := middle.Add(node.Scale(s.pitch)), outside
			if s.form.Contains(p) {
				where, within = inside, within+1
			}
			s.Vertices, s.sides = append(s.Vertices, p), append(s.sides, where)
		}
	})
	return 6*within <= MaxTets
}

// eachTet visits the tetrahedra that have a node not outside. Four stand round the line between two cells' centres.
func (s *stuffing) eachTet(visit func(t [4]int32)) {
	stride := [3]int32{2, 2 * s.cells[0], 2 * s.cells[0] * s.cells[1]}
	eachCell([3]int32{s.cells[0] - 1, s.cells[1] - 1, s.cells[2] - 1}, func(at [3]int32) {
		corner := at[0]*stride[0] + at[1]*stride[1] + at[2]*stride[2]
		for axis, ahead := range stride {
			u, v := stride[(axis+1)%3], stride[(axis+2)%3]
			ring := [5]int32{0, u, u + v, v, 0}
			for i := range 4 {
				t := [4]int32{corner + 1, corner + ahead + 1, corner + ahead + ring[i], corner + ahead + ring[i+1]}
				if s.sides[t[0]]|s.sides[t[1]]|s.sides[t[2]]|s.sides[t[3]] != outside {
					visit(t)
				}
			}
		}
	})
}

// crossing returns where the surface crosses an edge, from its inner node.
func (s *stuffing) crossing(edge [2]int32) geom.Vec3 {
	in, out := s.Vertices[edge[0]], s.Vertices[edge[1]]
	for range 20 {
		if middle := in.Lerp(out, 0.5); s.form.Contains(middle) {
			in = middle
		} else {
			out = middle
		}
	}
	return in
}

// warp finds the crossings, and moves each node that is too near one onto the nearest.
func (s *stuffing) warp() {
	var edges [][2]int32
	s.eachTet(func(t [4]int32) {
		for _, in := range t {
			for _, out := range t {
				if edge := [2]int32{in, out}; s.sides[in] == inside && s.sides[out] == outside {
					if _, known := s.crossings[edge]; !known {
						s.crossings[edge], edges = s.crossing(edge), append(edges, edge)
					}
				}
			}
		}
	})
	type move struct {
		node, other int32
		to          geom.Vec3
		far         float64
	}
	var moves []move
	for _, edge := range edges {
		reach := warpLong * s.pitch
		if (edge[0]+edge[1])%2 == 1 {
			reach = warpShort * s.pitch * math.Sqrt(0.75)
		}
		for end, node := range edge {
			if far := s.crossings[edge].Sub(s.Vertices[node]).Len(); far < reach {
				moves = append(moves, move{node, edge[1-end], s.crossings[edge], far})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.far, b.far) })
	for _, m := range moves {
		// A node that has moved takes the crossings on its edges with it.
		if s.sides[m.node] != on && s.sides[m.other] != on {
			s.Vertices[m.node], s.sides[m.node] = m.to, on
		}
	}
}

// cut returns the vertex at which the way from an inner node to another leaves the shape.
func (s *stuffing) cut(in, out int32) int32 {
	if s.sides[out] == on {
		return out
	}
	edge := [2]int32{in, out}
	if _, made := s.cuts[edge]; !made {
		s.cuts[edge], s.Vertices = int32(len(s.Vertices)), append(s.Vertices, s.crossings[edge])
	}
	return s.cuts[edge]
}

// trim adds the part of a tetrahedron that is inside. A four-sided face is split from
// its lowest-numbered corner, so the tetrahedra on its two sides agree.
func (s *stuffing) trim(t [4]int32) {
	slices.SortFunc(t[:], func(a, b int32) int { return cmp.Or(cmp.Compare(s.sides[b], s.sides[a]), cmp.Compare(a, b)) })
	a, b, c, d := t[0], t[1], t[2], t[3]
	switch {
	case s.sides[a] != inside:
		if s.sides[d] == on && s.fillsDimple(t) {
			s.add(a, b, c, d)
		}
	case s.sides[d] != outside:
		s.add(a, b, c, d)
	case s.sides[b] != inside:
		s.add(a, s.cut(a, b), s.cut(a, c), s.cut(a, d))
	case s.sides[c] == on:
		s.add(a, b, s.cut(b, d), c)
		s.add(a, s.cut(b, d), s.cut(a, d), c)
	case s.sides[c] == inside:
		s.add(a, b, c, s.cut(c, d))
		s.add(a, b, s.cut(b, d), s.cut(c, d))
		s.add(a, s.cut(a, d), s.cut(b, d), s.cut(c, d))
	default:
		s.add(a, b, s.cut(b, c), s.cut(b, d))
		s.add(a, s.cut(a, c), s.cut(b, c), s.cut(b, d))
		s.add(a, s.cut(a, c), s.cut(a, d), s.cut(b, d))
	}
}

// fillsDimple reports whether a tetrahedron with every corner on the surface is inside, and worth having.
func (s *stuffing) fillsDimple(t [4]int32) bool {
	a, b, c, d := s.corners(t)
	return math.Abs(quality(a, b, c, d)) > fair && s.form.Contains(a.Lerp(b, 0.5).Lerp(c.Lerp(d, 0.5), 0.5))
}
