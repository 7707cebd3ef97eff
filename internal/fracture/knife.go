package fracture

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/reuse"
)

// unused is the number of a point that a cut has no need of so far.
const unused = -1

// knife clips wires. It holds the scratch of one goroutine.
type knife struct {
	slack          float64
	kept           int32  // how many points are behind the plane
	flush          []edge // those in the plane, each way round
	heights        []float64
	number         []int32     // of each point after the cut
	fresh          []geom.Vec3 // the points in the plane
	exits, entries []pair      // a face, and the point at which its border leaves or comes back
}

// clip removes what is in front of a plane, caps the cut with a new face, and
// reports whether there was anything to remove.
//
// A point in the plane counts as in front, but is itself where its edges cross.
// So each face's border leaves as often as it comes back, however the heights
// were rounded, and the wire stays closed.
func (k *knife) clip(w *wire, p plane) bool {
	k.heights = reuse.Resized(k.heights, len(w.points))
	heights, cuts := k.heights, false
	for i, point := range w.points {
		heights[i] = p.height(point)
		if heights[i] > k.slack {
			cuts = true
		}
	}
	if !cuts {
		return false
	}

	k.number = reuse.Resized(k.number, len(w.points))
	number, kept := k.number, int32(0)
	for i, height := range heights {
		number[i] = unused
		if height < -k.slack {
			number[i] = kept
			kept++
		}
	}

	k.kept, k.fresh, k.flush, k.exits, k.entries = kept, k.fresh[:0], k.flush[:0], k.exits[:0], k.entries[:0]
	edges := w.edges[:0]
	for _, e := range w.edges {
		fromKept, toKept := uint32(number[e.from]) < uint32(kept), uint32(number[e.to]) < uint32(kept)
		if fromKept == toKept {
			if fromKept {
				edges = append(edges, edge{number[e.from], number[e.to], e.left, e.right})
			} else if heights[e.from] <= k.slack && heights[e.to] <= k.slack {
				k.flush = append(k.flush, e, e.reversed())
			}
			continue
		}
		if toKept {
			e = e.reversed()
		}
		crossing := kept + int32(len(k.fresh))
		if behind, ahead := heights[e.from], heights[e.to]; ahead > k.slack {
			k.fresh = append(k.fresh, w.points[e.from].Lerp(w.points[e.to], behind/(behind-ahead)))
		} else {
			crossing = k.adopt(w, e.to)
		}
		edges = append(edges, edge{number[e.from], crossing, e.left, e.right})
		k.exits, k.entries = append(k.exits, pairOf(e.left, crossing)), append(k.entries, pairOf(e.right, crossing))
	}

	edges = k.appendFlush(edges, w, p)

	for i, n := range number {
		if uint32(n) < uint32(kept) {
			w.points[n] = w.points[i]
		}
	}
	w.points, w.edges = append(w.points[:kept], k.fresh...), edges
	k.seal(w)
	return true
}

// adopt returns the new number of a point that is in the plane.
func (k *knife) adopt(w *wire, point int32) int32 {
	if k.number[point] == unused {
		k.number[point] = k.kept + int32(len(k.fresh))
		k.fresh = append(k.fresh, w.points[point])
	}
	return k.number[point]
}

// appendFlush saves the faces that lie in the plane and look the same way, such as
// a step that the cut is level with. They become holes in the cap.
func (k *knife) appendFlush(edges []edge, w *wire, p plane) []edge {
	slices.SortStableFunc(k.flush, func(a, b edge) int { return cmp.Compare(a.left, b.left) })
	for border := range runs(k.flush, func(a, b edge) bool { return a.left == b.left }) {
		// The whole of a face is here if its border comes back to every point that it leaves.
		var from, to []int32
		area, hub := 0.0, w.points[border[0].from]
		for _, e := range border {
			from, to = append(from, e.from), append(to, e.to)
			area += w.points[e.from].Sub(hub).Cross(w.points[e.to].Sub(hub)).Dot(p.normal)
		}
		slices.Sort(from)
		slices.Sort(to)
		if area > 0 && slices.Equal(from, to) {
			for _, e := range border {
				edges = append(edges, edge{k.adopt(w, e.from), k.adopt(w, e.to), e.left, w.faces})
			}
		}
	}
	return edges
}

// seal joins each exit from a face to an entry, by an edge that it shares with the cap.
func (k *knife) seal(w *wire) {
	slices.Sort(k.exits)
	slices.Sort(k.entries)
	rest := k.entries
	for exits := range runs(k.exits, sameFirst) {
		entries := rest[:len(exits)]
		rest = rest[len(exits):]
		if len(exits) > 1 {
			lineUp(w.points, exits, entries)
		}
		for i, exit := range exits {
			if from, to := exit.second(), entries[i].second(); from != to {
				w.edges = append(w.edges, edge{from, to, exit.first(), w.faces})
			}
		}
	}
	w.faces++
}

// lineUp sorts the crossings of a concave face along the cut. The stretches of the
// cut that lie in the face do not overlap, so the nth exit goes with the nth entry.
func lineUp(points []geom.Vec3, exits, entries []pair) {
	box := geom.Bound()
	for i := range exits {
		box = box.Union(geom.Bound(points[exits[i].second()], points[entries[i].second()]))
	}
	axis := longest(box)
	along := func(a, b pair) int {
		return cmp.Or(cmp.Compare(points[a.second()].Dot(axis), points[b.second()].Dot(axis)), cmp.Compare(a, b))
	}
	slices.SortFunc(exits, along)
	slices.SortFunc(entries, along)
}

// crop removes what is outside a box.
func (k *knife) crop(w *wire, box geom.Box) {
	for _, axis := range axes {
		k.clip(w, plane{box.Max, axis})
		k.clip(w, plane{box.Min, axis}.reversed())
	}
}
