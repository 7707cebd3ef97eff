package surface

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/near"
	"github.com/jostle/jostle/internal/shape"
)

// Network is the faces of a surface, joined where they share an edge. Its slices are by face.
type Network struct {
	Centres []geom.Vec3
	Normals []geom.Vec3 // smoothed
	Sizes   []float64   // from the centre to the nearest side; 0 for a face with no area

	Usable  []int32 // the faces that have an area
	Typical float64 // the median size of those

	vertices   []geom.Vec3
	neighbours []int32
	edges      [][2]int32 // the ends of the edge that leads to each of those
	starts     []int32    // of each face's neighbours, and then their end
	index      func() *near.Index
}

// Neighbours returns the faces that share an edge with a face, each once.
func (n *Network) Neighbours(face int32) []int32 {
	return n.neighbours[n.starts[face]:n.starts[face+1]]
}

// Crossing returns the middle of the edge that leads from a face to the neighbour with a number.
func (n *Network) Crossing(face int32, neighbour int) geom.Vec3 {
	ends := n.edges[int(n.starts[face])+neighbour]
	return n.vertices[ends[0]].Lerp(n.vertices[ends[1]], 0.5)
}

// Nearest returns the usable face whose centre is nearest to a finite point.
func (n *Network) Nearest(p geom.Vec3) int32 {
	if found := n.index().Nearest(p, 0); found != nil {
		return int32(found.ID)
	}
	return n.Usable[0]
}

func (s *Surface) network() *Network {
	count := len(s.faces)
	n := &Network{
		Centres: make([]geom.Vec3, count), Normals: make([]geom.Vec3, count), Sizes: make([]float64, count),
		vertices: s.vertices, starts: make([]int32, count+1),
	}
	var sizes []float64
	for f, face := range s.faces {
		if s.hasArea(face) {
			n.Centres[f], n.Normals[f], n.Sizes[f] = s.measure(face)
			n.Usable, sizes = append(n.Usable, int32(f)), append(sizes, n.Sizes[f])
		}
	}
	slices.Sort(sizes)
	n.Typical = sizes[len(sizes)/2]
	n.link(s)
	n.index = sync.OnceValue(func() *near.Index {
		index := new(near.Index)
		for _, f := range n.Usable {
			index.Add(near.Point{At: n.Centres[f], Entity: ^ecs.Entity(0), ID: uint64(f)})
		}
		index.Build()
		return index
	})
	return n
}

// measure puts a face's centre at the mean of its corners, or in its largest triangle if it is so hollow that the mean is outside.
func (s *Surface) measure(face []int32) (centre, normal geom.Vec3, size float64) {
	flat := shape.FaceNormal(s.vertices, face)
	for _, v := range face {
		centre, normal = centre.Add(s.vertices[v]), normal.Add(s.normals[v])
	}
	centre = centre.Scale(1 / float64(len(face)))
	size = s.clearance(face, centre, flat)
	if size <= 0 {
		largest := 0.0
		for _, t := range shape.AppendTiles(nil, s.vertices, face) {
			a, b, c := s.vertices[t[0]], s.vertices[t[1]], s.vertices[t[2]]
			if area := shape.AreaVector(a, b, c); area.Len() > largest {
				largest, centre = area.Len(), a.Add(b).Add(c).Scale(1.0/3)
				size = s.clearance(t[:], centre, area.Unit())
			}
		}
	}
	return centre, standing(normal, flat), max(size, math.SmallestNonzeroFloat32)
}

// clearance returns how far a point is within all the sides of a face.
func (s *Surface) clearance(face []int32, p, normal geom.Vec3) float64 {
	least := math.Inf(1)
	for i, v := range face {
		along := s.vertices[face[(i+1)%len(face)]].Sub(s.vertices[v]).Unit()
		least = min(least, along.Cross(p.Sub(s.vertices[v])).Dot(normal))
	}
	return least
}

func (n *Network) link(s *Surface) {
	type link struct{ to, from, a, b int32 } // two faces, and the ends of their edge
	var found []link
	for sides := range s.faceEdges() {
		sides = slices.DeleteFunc(sides, func(s side) bool { return n.Sizes[s.polygon] == 0 })
		for i, own := range sides {
			for other := range others(sides, i) {
				if other.polygon != own.polygon {
					found = append(found, link{other.polygon, own.polygon, own.low, own.high})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b link) int {
		if a.from != b.from {
			return cmp.Compare(a.from, b.from)
		}
		return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.a, b.a), cmp.Compare(a.b, b.b))
	})
	found = slices.CompactFunc(found, func(a, b link) bool { return a.from == b.from && a.to == b.to })
	n.neighbours, n.edges = make([]int32, len(found)), make([][2]int32, len(found))
	for i, l := range found {
		n.neighbours[i], n.edges[i] = l.to, [2]int32{l.a, l.b}
		n.starts[l.from+1]++
	}
	for f := range s.faces {
		n.starts[f+1] += n.starts[f]
	}
}
