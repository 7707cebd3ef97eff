package walk

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/surface"
)

// atlas is a network with its faces numbered anew, as cells, so that neighbours
// are near in memory. On a large surface, waiting for memory is most of a hop's cost.
type atlas struct {
	cells []int32 // by face
	stops []stop  // by cell

	starts     []int32 // by cell: its first way, and then their end
	neighbours []int32 // by way: the cell that it leads to
	ways       []way

	fours [][4]int32 // by cell, for floods: its neighbours, padded with itself; or none, if it has more
}

// stop is a face.
type stop struct {
	At, Normal geom.Vec3
	Size       float64
	Face       int32
}

// way leads from the centre of a face to a neighbour's.
type way struct {
	heading  f32.Vec // of length 1
	crossing f32.Vec // the middle of the edge, from that first centre
}

func newAtlas(n *surface.Network, bounds geom.Box, pool *parallel.Pool) atlas {
	faces := len(n.Centres)
	var order radix.Sorter
	order.Resize(faces)
	ways := 0
	for face, centre := range n.Centres {
		order.Items[face] = radix.New(radix.Morton(centre, bounds), face)
		ways += len(n.Neighbours(int32(face)))
	}
	order.Sort(pool, radix.LastMorton)

	a := atlas{
		cells: make([]int32, faces), stops: make([]stop, faces), starts: make([]int32, faces+1), fours: make([][4]int32, faces),
		neighbours: make([]int32, 0, ways), ways: make([]way, 0, ways),
	}
	for cell, item := range order.Items {
		a.cells[item.Index()] = int32(cell)
	}
	for cell, item := range order.Items {
		face := int32(item.Index())
		// A walker's size follows the faces', but not down to a sliver's.
		at, size := n.Centres[face], geom.Clamp(n.Sizes[face], n.Typical*0.6, n.Typical*1.5)
		for i, next := range n.Neighbours(face) {
			a.neighbours = append(a.neighbours, a.cells[next])
			a.ways = append(a.ways, way{f32.Narrow(n.Centres[next].Sub(at).Unit()), f32.Narrow(n.Crossing(face, i).Sub(at))})
		}
		a.stops[cell], a.starts[cell+1] = stop{at, n.Normals[face], size, face}, int32(len(a.ways))
		a.fours[cell] = a.four(int32(cell))
	}
	return a
}

func (a *atlas) around(cell int32) []int32 { return a.neighbours[a.starts[cell]:a.starts[cell+1]] }

func (a *atlas) four(cell int32) [4]int32 {
	four := [4]int32{cell, cell, cell, cell}
	if around := a.around(cell); copy(four[:], around) < len(around) {
		return [4]int32{none}
	}
	return four
}
