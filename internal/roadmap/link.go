package roadmap

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
)

// linking is a tile's edges, and how they were found.
type linking struct {
	members []geom.Vec3 // where those were that it linked
	links   []link
	walked  []uint64   // a bit for each pair of members that was tried
	changes []geom.Box // near it, since then
}

// link joins two members of a tile.
type link struct {
	a, b        int32
	there, back float32
}

// mostChanges is how many a tile keeps apart. Past that, testing a walk against each would save little.
const mostChanges = 16

func (k *linking) note(change geom.Box) {
	if len(k.changes) < mostChanges {
		k.changes = append(k.changes, change)
	} else {
		k.changes[0] = k.changes[0].Union(change)
	}
}

func (k *linking) bit(a, b int32) (word *uint64, mask uint64) {
	pair := int(a)*len(k.members) + int(b)
	return &k.walked[pair/64], 1 << (pair % 64)
}

// memory is a tile's last linking, while the next is made.
type memory struct {
	linking
	places []int32 // of each present member among its members, or -1
	byPair map[[2]int32]link
}

// take trades buffers with a tile, and gives that its new members.
func (y *memory) take(k *linking, nodes []node, members []int32) {
	y.linking, *k = *k, linking{y.members[:0], y.links[:0], reuse.Zeroed(y.walked, len(members)*len(members)/64+1), y.changes[:0]}
	y.places = y.places[:0]
	for _, i := range members {
		k.members, y.places = append(k.members, nodes[i].at), append(y.places, int32(slices.Index(y.members, nodes[i].at)))
	}
	clear(y.byPair)
	for _, one := range y.links {
		y.byPair[[2]int32{one.a, one.b}] = one
	}
}

// recall returns the link between two present members, if that walk was tried and has passed within a margin of no change.
func (y *memory) recall(a, b int32, margin float64) (one link, known bool) {
	wasA, wasB := y.places[a], y.places[b]
	if wasA < 0 || wasB < 0 {
		return one, false
	}
	crosses := func(change geom.Box) bool {
		return Crosses(y.members[wasA].Flat(), y.members[wasB].Flat(), change, margin)
	}
	if word, mask := y.bit(wasA, wasB); *word&mask == 0 || slices.ContainsFunc(y.changes, crosses) {
		return one, false
	}
	if one, open := y.byPair[[2]int32{wasA, wasB}]; open {
		return link{a, b, one.there, one.back}, true
	}
	return noLink, true
}

var noLink = link{there: float32(math.Inf(1)), back: float32(math.Inf(1))}

// link finds the edges of a tile: those that graze both ends, and enough others to join all that can be joined.
func (m *Map) link(t *tile, members []int32) {
	const slack = 0.03 // m
	m.last.take(&t.linking, m.nodes, members)
	m.local.Reset(len(members))
	for _, taut := range [2]bool{true, false} {
		for a := range int32(len(members)) {
			for b := range a {
				from, to := &m.nodes[members[a]], &m.nodes[members[b]]
				grazes := from.grazes(to.at.Flat(), slack) && to.grazes(from.at.Flat(), slack)
				if grazes == taut && (taut || m.local.Find(a) != m.local.Find(b)) {
					m.try(t, a, b)
				}
			}
		}
	}
}

// try links two members of a tile, if there is a straight way between them.
func (m *Map) try(t *tile, a, b int32) {
	one, known := m.last.recall(a, b, m.reach()+m.level.cellSize)
	if !known {
		end, there, back := m.level.walk(t.members[a], t.members[b].Flat(), m.radius, false)
		if one, m.walks = noLink, m.walks+1; m.level.level(end, t.members[b]) {
			one = link{a, b, float32(there), float32(back)}
		}
	}
	word, mask := t.bit(a, b)
	if *word |= mask; min(one.there, one.back) <= math.MaxFloat32 {
		t.links = append(t.links, one)
	}
	if max(one.there, one.back) <= math.MaxFloat32 {
		m.local.Join(a, b)
	}
}
