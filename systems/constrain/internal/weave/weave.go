// Package weave works out how the particles of a soft thing are joined, and how far apart they are over it.
package weave

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/bucket"
	"github.com/jostle/jostle/internal/shape"
)

// Cell is a segment, triangle or tetrahedron.
type Cell interface{ [2]int32 | [3]int32 | [4]int32 }

// Index lists the cells that meet at each point.
type Index struct{ lists bucket.Lists[int32] }

// IndexOf returns the index of some cells. It uses the memory of an old one.
func IndexOf[C Cell](old Index, points int, cells []C) Index {
	old.lists.Fill(points, func(put func(point int, cell int32)) {
		for number, c := range cells {
			for i := range len(c) {
				if i == 0 || c[i] != c[i-1] {
					put(int(c[i]), int32(number))
				}
			}
		}
	})
	return old
}

// At returns the cells at a point, in order.
func (x *Index) At(point int32) []int32 { return x.lists.Of(int(point)) }

// Net is points and the edges between them.
type Net struct {
	Points  []geom.Vec3
	Edges   [][2]int32
	EdgesAt Index
}

// NetOf returns the net of the cells' edges, each once, in the order in which they are met.
func NetOf[C Cell](points []geom.Vec3, cells []C) *Net {
	n, later := &Net{Points: points}, make([][]int32, len(points))
	for _, c := range cells {
		for j := range len(c) {
		pairs:
			for i := range j {
				low, high := min(c[i], c[j]), max(c[i], c[j])
				for _, known := range later[low] {
					if known == high {
						continue pairs
					}
				}
				later[low], n.Edges = append(later[low], high), append(n.Edges, [2]int32{c[i], c[j]})
			}
		}
	}
	n.EdgesAt = IndexOf(Index{}, len(points), n.Edges)
	return n
}

// Other returns the far end of an edge.
func (n *Net) Other(edge, point int32) int32 { return n.Edges[edge][0] + n.Edges[edge][1] - point }

// Between returns the edge that joins two points, or -1.
func (n *Net) Between(a, b int32) int32 {
	if len(n.EdgesAt.At(b)) < len(n.EdgesAt.At(a)) {
		a, b = b, a
	}
	for _, edge := range n.EdgesAt.At(a) {
		if n.Other(edge, a) == b {
			return edge
		}
	}
	return -1
}

// Length returns an edge's.
func (n *Net) Length(edge int32) float64 {
	return n.Points[n.Edges[edge][0]].Sub(n.Points[n.Edges[edge][1]]).Len()
}

// MeanLength returns that of all the edges.
func (n *Net) MeanLength() (mean float64) {
	for edge := range int32(len(n.Edges)) {
		mean += n.Length(edge)
	}
	return mean / float64(len(n.Edges))
}

// MeanLengthAt returns that of the edges at a point.
func (n *Net) MeanLengthAt(point int32) (mean float64) {
	for _, edge := range n.EdgesAt.At(point) {
		mean += n.Length(edge)
	}
	return mean / float64(len(n.EdgesAt.At(point)))
}

// Area returns a triangle's.
func (n *Net) Area(t [3]int32) float64 {
	return float64(shape.AreaVector(n.Points[t[0]], n.Points[t[1]], n.Points[t[2]]).Len() / 2)
}

// Hinge is two triangles that meet along an edge.
type Hinge struct {
	Corners [4]int32 // the edge's ends in the first triangle, and then each one's tip
	Twins   [2]int32 // the edge's ends in the second, which differ along a cut
	Faces   [2]int32
}

// Hinges returns those of some triangles. Points with the same source were one before a cut; it may be nil.
func Hinges(triangles [][3]int32, source []int32) (hinges []Hinge) {
	type side struct{ face, from, to, tip int32 }
	whole := func(p int32) int32 {
		if source == nil {
			return p
		}
		return source[p]
	}
	open := make(map[[2]int32]side, 3*len(triangles)/2)
	for face, t := range triangles {
		for i := range t {
			s := side{int32(face), t[i], t[(i+1)%3], t[(i+2)%3]}
			if whole(s.from) > whole(s.to) {
				s.from, s.to = s.to, s.from
			}
			key := [2]int32{whole(s.from), whole(s.to)}
			if first, met := open[key]; met && first.tip != s.tip {
				hinges = append(hinges, Hinge{[4]int32{first.from, first.to, first.tip, s.tip}, [2]int32{s.from, s.to}, [2]int32{first.face, s.face}})
			}
			open[key] = s
		}
	}
	return hinges
}
