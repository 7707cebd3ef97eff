package fracture

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// wire is a solid as its edges alone. A face is only a number that edges carry,
// so it may be concave, have holes or lie in several parts, and cutting it again
// and again leaves no diagonals behind.
type wire struct {
	points []geom.Vec3
	edges  []edge
	faces  int32 // how many numbers have been given out
}

// edge is a side of its left face as it runs, and of its right face in reverse.
type edge struct{ from, to, left, right int32 }

func (e edge) reversed() edge { return edge{e.to, e.from, e.right, e.left} }

func (w *wire) copy(from *wire) {
	w.points, w.edges, w.faces = append(w.points[:0], from.points...), append(w.edges[:0], from.edges...), from.faces
}

// wireOf returns the wire of a mesh about an origin, with its faces' own numbers.
// Should the mesh be open, one further face closes it.
func wireOf(m *geom.Mesh, origin geom.Vec3) *wire {
	gap := int32(len(m.Faces))
	w := &wire{points: make([]geom.Vec3, len(m.Vertices)), faces: gap + 1}
	for i, p := range m.Vertices {
		w.points[i] = p.Sub(origin)
	}
	for seam := range seams(m.Faces) {
		rising, falling := bySense(seam)
		for i := range max(len(rising), len(falling)) {
			e := edge{seam[0].low, seam[0].high, gap, gap}
			if i < len(rising) {
				e.left = rising[i].face
			}
			if i < len(falling) {
				e.right = falling[i].face
			}
			w.edges = append(w.edges, e)
		}
	}
	return w
}

// plane keeps what is behind it.
type plane struct{ through, normal geom.Vec3 }

func (p plane) height(point geom.Vec3) float64 { return point.Sub(p.through).Dot(p.normal) }

func (p plane) reversed() plane { return plane{p.through, p.normal.Scale(-1)} }

// bisector returns the plane that keeps what is nearer to a than to b.
func bisector(a, b geom.Vec3) plane { return plane{a.Add(b).Scale(0.5), b.Sub(a).Unit()} }

// knife clips wires. It holds the scratch of one goroutine.
type knife struct {
	slack          float64
	heights        []float64
	number         []int32     // of each point after the cut
	fresh          []geom.Vec3 // the points in the plane
	exits, entries []pair      // a face, and the point at which its border leaves or comes back
}

// pair is two numbers that sort by the first and then the second.
type pair uint64

func pairOf(first, second int32) pair { return pair(first)<<32 | pair(second) }
func (p pair) first() int32           { return int32(p >> 32) }
func (p pair) second() int32          { return int32(p) }

// clip removes what is in front of a plane, caps the cut with a new face, and
// reports whether there was anything to remove.
//
// A point in the plane counts as in front, but is itself where its edges cross.
// So each face's border leaves as often as it comes back, however the heights
// were rounded, and the wire stays closed.
func (k *knife) clip(w *wire, p plane) bool {
	k.heights = resized(k.heights, len(w.points))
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

	const unused = -1
	k.number = resized(k.number, len(w.points))
	number, kept := k.number, int32(0)
	for i, height := range heights {
		number[i] = unused
		if height < -k.slack {
			number[i] = kept
			kept++
		}
	}

	k.fresh, k.exits, k.entries = k.fresh[:0], k.exits[:0], k.entries[:0]
	edges := w.edges[:0]
	for _, e := range w.edges {
		fromKept, toKept := uint32(number[e.from]) < uint32(kept), uint32(number[e.to]) < uint32(kept)
		if fromKept == toKept {
			if fromKept {
				edges = append(edges, edge{number[e.from], number[e.to], e.left, e.right})
			}
			continue
		}
		if toKept {
			e = e.reversed()
		}
		crossing := kept + int32(len(k.fresh))
		switch behind, ahead := heights[e.from], heights[e.to]; {
		case ahead > k.slack:
			k.fresh = append(k.fresh, w.points[e.from].Lerp(w.points[e.to], behind/(behind-ahead)))
		case number[e.to] == unused:
			k.fresh, number[e.to] = append(k.fresh, w.points[e.to]), crossing
		default:
			crossing = number[e.to]
		}
		edges = append(edges, edge{number[e.from], crossing, e.left, e.right})
		k.exits, k.entries = append(k.exits, pairOf(e.left, crossing)), append(k.entries, pairOf(e.right, crossing))
	}

	for i, n := range number {
		if uint32(n) < uint32(kept) {
			w.points[n] = w.points[i]
		}
	}
	w.points, w.edges = append(w.points[:kept], k.fresh...), edges
	k.seal(w)
	return true
}

// seal joins each exit from a face to an entry, by an edge that it shares with the cap.
func (k *knife) seal(w *wire) {
	slices.Sort(k.exits)
	slices.Sort(k.entries)
	for start, end := 0, 0; start < len(k.exits); start = end {
		face := k.exits[start].first()
		for end < len(k.exits) && k.exits[end].first() == face {
			end++
		}
		exits, entries := k.exits[start:end], k.entries[start:end]
		if len(exits) > 1 {
			lineUp(w.points, exits, entries)
		}
		for i, exit := range exits {
			if from, to := exit.second(), entries[i].second(); from != to {
				w.edges = append(w.edges, edge{from, to, face, w.faces})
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
