package walk

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/parallel"
	"github.com/jostle/jostle/internal/radix"
	"github.com/jostle/jostle/internal/surface"
)

// atlas is a network with its faces numbered anew, as cells, so that neighbours are near in memory.
// On a large surface, waiting for memory is most of a hop's cost, so each loop has a narrow list of its own.
type atlas struct {
	cells []int32 // by face
	faces []int32 // by cell
	stops []stop  // by cell

	starts     []int32    // by cell: its first way, and then their end
	neighbours []int32    // by way: the cell that it leads to
	headings   []heading  // by way
	crossings  []crossing // by way

	fours [][4]int32 // by cell, for floods: its neighbours, padded with itself; or none, if it has more
}

// stop is a face.
type stop struct {
	At     geom.Vec3
	Normal f32.Vec
	Size   float32
}

// crossing is where the way from the centre of a face to a neighbour's passes the middle of their edge.
type crossing struct {
	Offset f32.Vec // from the first centre
	Share  float32 // of the way's length; neither 0 nor 1
}

// straight is the crossing of one that goes nowhere.
var straight = crossing{Share: 0.5}

func crossingOf(from, via, to geom.Vec3) crossing {
	const least = 1e-6
	first, second := via.Sub(from).Len()+math.SmallestNonzeroFloat32, to.Sub(via).Len()
	return crossing{f32.Narrow(via.Sub(from)), float32(geom.Clamp(first/(first+second), least, 1-least))}
}

// heading is a direction of length 1 << headingBits, or zero.
type heading struct{ x, y, z int16 }

const headingBits = 14

func headingOf(way geom.Vec3) heading {
	v := way.Unit().Scale(1 << headingBits)
	return heading{int16(v.X), int16(v.Y), int16(v.Z)}
}

// dot returns the cosine between two headings, times 1 << 2·headingBits.
func (a heading) dot(b heading) int64 {
	return int64(a.x)*int64(b.x) + int64(a.y)*int64(b.y) + int64(a.z)*int64(b.z)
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
		cells: make([]int32, faces), faces: make([]int32, faces), stops: make([]stop, faces), starts: make([]int32, faces+1), fours: make([][4]int32, faces),
		neighbours: make([]int32, 0, ways), headings: make([]heading, 0, ways), crossings: make([]crossing, 0, ways),
	}
	for cell, item := range order.Items {
		a.cells[item.Index()], a.faces[cell] = int32(cell), int32(item.Index())
	}
	for cell, face := range a.faces {
		// A walker's size follows the faces', but not down to a sliver's.
		at, size := n.Centres[face], geom.Clamp(n.Sizes[face], n.Typical*0.6, n.Typical*1.5)
		for i, next := range n.Neighbours(face) {
			a.neighbours = append(a.neighbours, a.cells[next])
			a.headings = append(a.headings, headingOf(n.Centres[next].Sub(at)))
			a.crossings = append(a.crossings, crossingOf(at, n.Crossing(face, i), n.Centres[next]))
		}
		a.stops[cell], a.starts[cell+1] = stop{at, f32.Narrow(n.Normals[face]), float32(size)}, int32(len(a.neighbours))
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
