// Package batch orders elements so that lanes and threads can solve them at once.
//
// Elements are cut into blocks by place, each small enough to stay in a core's
// nearest cache. Blocks of one colour share no particle, so threads take them side
// by side. Within a block the elements are coloured again, and packed into batches.
package batch

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// Plan is an order in which to solve some elements.
type Plan struct {
	Lanes  []int32 // the element, or the set of sides, in each lane of each batch, or -1
	Blocks []Block // in order of colour
}

// Seats returns what is on each side of each lane, or -1, in the order of a store: batch by batch, side by side, and lane by lane.
func (p Plan) Seats(sides int, on func(held int32, side int) int32) []int32 {
	seats := make([]int32, 0, sides*len(p.Lanes))
	for lanes := range slices.Chunk(p.Lanes, model.Width) {
		for side := range sides {
			for _, held := range lanes {
				if held >= 0 {
					held = on(held, side)
				}
				seats = append(seats, held)
			}
		}
	}
	return seats
}

// Block is a run of batches.
type Block struct{ Start, End, Colour int }

type planner struct {
	corners [][]int32
	centres []geom.Vec3
	most    int
	keys    []uint64 // scratch: elements under their places along an axis, which sort as numbers

	blocks  [][]int32
	colours []uint64 // by particle: those of the elements at it, within a block
	batch   []int    // by particle: 1 + the last batch that it was put in
}

// New plans elements with some corners, in blocks of at most so many.
func New(points []geom.Vec3, corners [][]int32, most int) Plan {
	p := planner{corners: corners, most: most, colours: make([]uint64, len(points)), batch: make([]int, len(points))}
	all := make([]int32, len(corners))
	p.centres, p.keys = make([]geom.Vec3, len(corners)), make([]uint64, len(corners))
	for i, c := range corners {
		all[i] = int32(i)
		for _, corner := range c {
			p.centres[i] = p.centres[i].Add(points[corner])
		}
	}
	p.halve(all)

	var plan Plan
	for colour, blocks := range p.colourBlocks(len(points)) {
		// A worker then has the same particles here as in the jobs that go by their order.
		slices.SortStableFunc(blocks, func(a, b []int32) int { return cmp.Compare(corners[a[len(a)/2]][0], corners[b[len(b)/2]][0]) })
		for _, block := range blocks {
			start := len(plan.Lanes) / model.Width
			p.sortByColour(block)
			plan.Lanes = p.pack(plan.Lanes, block)
			plan.Blocks = append(plan.Blocks, Block{start, len(plan.Lanes) / model.Width, colour})
		}
	}
	return plan
}

// InOrder plans elements that move no particle in common, in blocks of so many lanes. That is a multiple of model.Width.
func InOrder(elements, most int) (plan Plan) {
	for i := range int32(elements) {
		plan.Lanes = append(plan.Lanes, i)
	}
	for len(plan.Lanes)%model.Width != 0 {
		plan.Lanes = append(plan.Lanes, -1)
	}
	for start := 0; start < len(plan.Lanes); start += most {
		plan.Blocks = append(plan.Blocks, Block{Start: start / model.Width, End: min(start+most, len(plan.Lanes)) / model.Width})
	}
	return plan
}

// halve cuts elements across their longest side until they make blocks.
func (p *planner) halve(elements []int32) {
	if len(elements) <= p.most {
		if slices.Sort(elements); len(elements) > 0 {
			p.blocks = append(p.blocks, elements)
		}
		return
	}
	box := geom.Bound()
	for _, e := range elements {
		box = box.Union(geom.Box{Min: p.centres[e], Max: p.centres[e]})
	}
	axis, size := geom.Vec3{X: 1}, box.Size()
	if size.Y > size.X || size.Z > size.X {
		if axis = (geom.Vec3{Y: 1}); size.Z > size.Y {
			axis = geom.Vec3{Z: 1}
		}
	}
	keys := p.keys[:len(elements)]
	for i, e := range elements {
		keys[i] = uint64(math.Float32bits(float32(math.Abs(p.centres[e].Sub(box.Min).Dot(axis)))))<<32 | uint64(e)
	}
	slices.Sort(keys)
	for i, key := range keys {
		elements[i] = int32(key)
	}
	p.halve(elements[:len(elements)/2])
	p.halve(elements[len(elements)/2:])
}

// colourBlocks returns the blocks of each colour.
func (p *planner) colourBlocks(points int) (byColour [][][]int32) {
	taken := make([]int, points) // 1 + the last colour that has a particle
	for waiting := p.blocks; len(waiting) > 0; {
		var chosen [][]int32
		mark := len(byColour) + 1
		isTaken := func(corner int32) bool { return taken[corner] == mark }
		waiting = slices.DeleteFunc(waiting, func(block []int32) bool {
			if slices.ContainsFunc(block, func(e int32) bool { return slices.ContainsFunc(p.corners[e], isTaken) }) {
				return false
			}
			for _, e := range block {
				for _, corner := range p.corners[e] {
					taken[corner] = mark
				}
			}
			chosen = append(chosen, block)
			return true
		})
		byColour = append(byColour, chosen)
	}
	return byColour
}

// sortByColour keeps neighbours apart in time. In the mesh's own order, an error would grow along each row.
func (p *planner) sortByColour(block []int32) {
	var byColour [64 + 1][]int32
	for _, e := range block {
		var used uint64
		for _, corner := range p.corners[e] {
			used |= p.colours[corner]
		}
		colour := bits.TrailingZeros64(^used)
		for _, corner := range p.corners[e] {
			p.colours[corner] |= 1 << colour
		}
		byColour[colour] = append(byColour[colour], e)
	}
	for _, e := range block {
		for _, corner := range p.corners[e] {
			p.colours[corner] = 0
		}
	}
	copy(block, slices.Concat(byColour[:]...))
}

// pack fills each batch with the first elements that share no particle.
func (p *planner) pack(lanes, waiting []int32) []int32 {
	for len(waiting) > 0 {
		mark, full := len(lanes)/model.Width+1, len(lanes)+model.Width
		for i := 0; i < len(waiting) && len(lanes) < full; {
			e := waiting[i]
			if slices.ContainsFunc(p.corners[e], func(corner int32) bool { return p.batch[corner] == mark }) {
				i++
				continue
			}
			for _, corner := range p.corners[e] {
				p.batch[corner] = mark
			}
			copy(waiting[1:], waiting[:i])
			lanes, waiting = append(lanes, e), waiting[1:]
		}
		for len(lanes) < full {
			lanes = append(lanes, -1)
		}
	}
	return lanes
}
