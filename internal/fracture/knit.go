package fracture

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/disjoint"
	"github.com/jostle/jostle/internal/reuse"
)

// shrinkSpecks merges the ends of edges that are too short to have a direction.
func (s *skinner) shrinkSpecks(w *wire) {
	s.joined.Reset(len(w.points))
	found := false
	for _, e := range w.edges {
		if squared(w.points[e.from].Sub(w.points[e.to])) <= s.slack*s.slack {
			s.joined.Join(e.from, e.to)
			found = true
		}
	}
	if found {
		w.merge(s.joined)
	}
}

// merge moves each edge to the points that name the sets of its ends.
func (w *wire) merge(points disjoint.Sets) {
	for i := range w.edges {
		e := &w.edges[i]
		e.from, e.to = points.Find(e.from), points.Find(e.to)
	}
	w.edges = slices.DeleteFunc(w.edges, func(e edge) bool { return e.from == e.to })
}

// station is a point, and how far it is along the sweep.
type station struct {
	along float64
	point int32
}

// sweep is a direction in which the points of a built thing are unlikely to tie.
var sweep = geom.Vec3{X: math.Sqrt2, Y: math.E, Z: math.Pi}.Unit()

// knit makes the borders of caps share a point wherever they touch, as they do
// once a cut has run along an inside corner. Then borders that run together
// cancel, and what is left can be filled.
func (s *skinner) knit(w *wire) {
	onCap := func(e edge) bool { return int(max(e.left, e.right)) >= len(s.whole.Mesh.Faces) }
	s.next = reuse.Zeroed(s.next, len(w.points))
	s.stations = s.stations[:0]
	for _, e := range w.edges {
		for _, point := range [...]int32{e.from, e.to} {
			if onCap(e) && s.next[point] == 0 {
				s.next[point], s.stations = 1, append(s.stations, station{w.points[point].Dot(sweep), point})
			}
		}
	}
	slices.SortFunc(s.stations, func(a, b station) int { return cmp.Or(cmp.Compare(a.along, b.along), cmp.Compare(a.point, b.point)) })

	touch := float64(4 * s.slack)
	s.joined.Reset(len(w.points))
	for i, a := range s.stations {
		for _, b := range s.stations[i+1:] {
			if b.along > a.along+touch {
				break
			}
			if squared(w.points[a.point].Sub(w.points[b.point])) <= touch*touch {
				s.joined.Join(a.point, b.point)
			}
		}
	}
	w.merge(s.joined)
	s.stations = slices.DeleteFunc(s.stations, func(a station) bool { return s.joined.Find(a.point) != a.point })

	for i, e := range w.edges {
		if onCap(e) {
			s.splitEdge(w, i, touch)
		}
	}
}

// splitEdge cuts an edge at each station that touches it between its ends.
func (s *skinner) splitEdge(w *wire, i int, touch float64) {
	e := w.edges[i]
	if w.points[e.from].Dot(sweep) > w.points[e.to].Dot(sweep) {
		e = e.reversed()
	}
	from, to := w.points[e.from], w.points[e.to]
	start, end, direction := from.Dot(sweep), to.Dot(sweep), to.Sub(from).Unit()
	for _, a := range s.stations[sort.Search(len(s.stations), func(n int) bool { return s.stations[n].along > start }):] {
		if a.along >= end {
			break
		}
		if squared(w.points[a.point].Sub(from).Across(direction)) <= touch*touch {
			w.edges = append(w.edges, edge{e.from, a.point, e.left, e.right})
			e.from = a.point
			w.edges[i] = e
		}
	}
}
