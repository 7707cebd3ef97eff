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

	vertices []geom.Vec3
	links    []Link
	starts   []int32 // of each face's links, and then their end
	index    func() *near.Index
}

// Link is the way to a neighbouring face.
type Link struct {
	Face       int32
	from, a, b int32 // the face that it leaves, and the ends of the edge
}

// Links returns a face's neighbours, each once.
func (n *Network) Links(face int32) []Link { return n.links[n.starts[face]:n.starts[face+1]] }

// Crossing returns the middle of the edge that a link crosses.
func (n *Network) Crossing(l Link) geom.Vec3 { return n.vertices[l.a].Lerp(n.vertices[l.b], 0.5) }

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
	var found []Link
	for sides := range s.faceEdges() {
		sides = slices.DeleteFunc(sides, func(s side) bool { return n.Sizes[s.polygon] == 0 })
		for i, own := range sides {
			for other := range others(sides, i) {
				if other.polygon != own.polygon {
					found = append(found, Link{other.polygon, own.polygon, own.low, own.high})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b Link) int {
		if a.from != b.from {
			return cmp.Compare(a.from, b.from)
		}
		return cmp.Or(cmp.Compare(a.Face, b.Face), cmp.Compare(a.a, b.a), cmp.Compare(a.b, b.b))
	})
	n.links = slices.CompactFunc(found, func(a, b Link) bool { return a.from == b.from && a.Face == b.Face })
	for _, l := range n.links {
		n.starts[l.from+1]++
	}
	for f := range s.faces {
		n.starts[f+1] += n.starts[f]
	}
}
