package touch

import (
	"slices"

	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// How much a patch holds.
const (
	facesPerPatch    = 21 // so that even with three edges each, there is a bit of a word for all
	segmentsPerPatch = 8
	crumbsPerPatch   = 8
)

// cut makes the patches anew.
func (t *thing) cut(soft *state.Soft) {
	*t = thing{Soft: soft, wear: *soft.Wear}
	first := soft.First
	for _, f := range *soft.Faces {
		t.whole = append(t.whole, piece{[3]int32{first + f[0], first + f[1], first + f[2]}, 3})
	}
	for _, l := range *soft.Lines {
		t.whole = append(t.whole, segmentOf(first+l[0], first+l[1]))
	}
	t.index()
	t.homes = t.grow()
	t.sweepCrumbs()
	for i := range t.patches {
		t.patches[i].furnish(int32(i))
	}
}

// index finds the pieces round each particle, and measures them.
func (t *thing) index() {
	t.around.Fill(len(t.Rest), func(put func(particle int, piece int32)) {
		for i := range t.whole {
			for _, slot := range t.whole[i].used() {
				put(int(slot-t.First), int32(i))
			}
		}
	})
	length := 0.0
	for _, p := range t.whole {
		for k, slot := range p.used() {
			edge := t.Rest[slot-t.First].Sub(t.Rest[p.slots[(k+1)%int(p.corners)]-t.First]).Len()
			length, t.span = length+edge, max(t.span, edge)
		}
	}
	t.leeway = f32.Greater(float32(length/float64(4*len(t.around.Items))), 1e-4)
}

// grow spreads each patch from the first piece that is left, and returns the patch of each piece.
func (t *thing) grow() (homes []int32) {
	most := facesPerPatch
	if t.strung() {
		most = segmentsPerPatch
	}
	homes = slices.Repeat([]int32{-1}, len(t.whole))
	room := make([]piece, 0, len(t.whole))
	for seed := range t.whole {
		if homes[seed] >= 0 {
			continue
		}
		homes[seed] = int32(len(t.patches))
		pieces := append(room, t.whole[seed])
		for i := 0; i < len(pieces) && len(pieces) < most; i++ {
			for _, slot := range pieces[i].used() {
				for _, next := range t.piecesAt(slot) {
					if homes[next] < 0 && len(pieces) < most {
						homes[next], pieces = homes[seed], append(pieces, t.whole[next])
					}
				}
			}
		}
		t.patches, room = append(t.patches, patch{thing: t, pieces: pieces}), pieces[len(pieces):]
	}
	return homes
}

// furnish finds a patch's particles, edges and neighbours. What is shared belongs to the first piece that has it.
func (p *patch) furnish(number int32) {
	p.slots, p.edges = make([]int32, 0, len(p.pieces)), make([]piece, 0, 2*len(p.pieces))
	for i := range p.pieces {
		for k, slot := range p.pieces[i].used() {
			if p.pieces[i].corners == 3 {
				p.claimEdge(&p.pieces[i], slot, p.pieces[i].slots[(k+1)%3])
			}
			if slices.Contains(p.slots, slot) {
				continue
			}
			if p.slots = append(p.slots, slot); p.homes[p.piecesAt(slot)[0]] == number {
				p.points = append(p.points, slot)
			}
			for _, other := range p.piecesAt(slot) {
				if q := &p.patches[p.homes[other]]; q != p && !slices.Contains(p.beside, q) {
					p.beside = append(p.beside, q)
				}
			}
		}
	}
}

func (p *patch) claimEdge(of *piece, a, b int32) {
	wings := [2]int32{never}
	for _, number := range p.piecesAt(a) {
		other := &p.whole[number]
		if !slices.Contains(other.used(), b) {
			continue
		}
		if wings[1] = other.slots[0] ^ other.slots[1] ^ other.slots[2] ^ a ^ b; wings[0] == never {
			if wings[0] = wings[1]; *other != *of {
				return
			}
		}
	}
	p.edges, p.wings = append(p.edges, segmentOf(a, b)), append(p.wings, wings)
}

// sweepCrumbs makes patches of the particles that have no piece. Those of a solid are hidden until it breaks.
func (t *thing) sweepCrumbs() {
	if t.Stuff == state.Flesh && slices.Equal(*t.Faces, state.SoFar(t.Soft, t.Triangles)) {
		return
	}
	var crumbs []int32
	for i := range int32(t.Made) {
		if len(t.piecesAt(t.First+i)) == 0 {
			crumbs = append(crumbs, t.First+i)
		}
	}
	for some := range slices.Chunk(crumbs, crumbsPerPatch) {
		t.patches = append(t.patches, patch{thing: t, crumbs: some})
	}
}
