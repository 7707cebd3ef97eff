package shape

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Hull returns the convex hull of the points, where they are. Its vertices are the
// corners among them, in their order, and each flat side is one polygon. Points
// that are flat to a few millionths of their width are refused.
func Hull(points []geom.Vec3) (*geom.Mesh, error) {
	if len(points) < 4 {
		return nil, fmt.Errorf("a hull needs at least 4 points, not %d", len(points))
	}
	if err := checkFinite("the hull", points); err != nil {
		return nil, err
	}
	if most := MaxFaces / 2; len(points) > most {
		return nil, fmt.Errorf("a hull of %d points could have too many cells; the limit is %d points", len(points), most)
	}
	box := geom.Bound(points...)
	if !box.Size().Finite() {
		return nil, errors.New("the points of the hull are too far apart to measure")
	}
	h := hull{sites: snap(points, box)}
	if !h.begin() {
		return nil, errors.New("the points of the hull all lie in one plane, so it has no volume")
	}
	for i := 0; i < len(h.facets); i++ { // the list grows as it is walked
		if f := h.facets[i]; len(f.outside) > 0 {
			h.reach(f, farthest(f.outside, func(point int32) float64 { return h.above(f, point) }))
		}
	}
	h.facets = slices.DeleteFunc(h.facets, func(f *facet) bool { return f.buried })
	return keepUsed(points, h.polygons(points)), nil
}

// hull grows by Quickhull (Barber, Dobkin and Huhdanpaa 1996).
type hull struct {
	sites  []site
	facets []*facet
}

// facet is a triangle of the hull. Side i runs from corner i to the next.
type facet struct {
	corners [3]int32
	across  [3]*facet
	normal  site    // at twice the area
	outside []int32 // points above it that no other facet has claimed
	buried  bool
	patch   *facet // the first facet of the flat side that it is part of
}

func (f *facet) side(i int) (from, to int32) { return f.corners[i], f.corners[(i+1)%3] }

// above returns a point's height over a facet, times the length of its normal.
func (h *hull) above(f *facet, point int32) float64 {
	return f.normal.dot(h.sites[point].sub(h.sites[f.corners[0]]))
}

func (h *hull) add(a, b, c int32) *facet {
	f := &facet{corners: [3]int32{a, b, c}, normal: h.sites[b].sub(h.sites[a]).cross(h.sites[c].sub(h.sites[a]))}
	h.facets = append(h.facets, f)
	return f
}

// begin raises a tetrahedron on a wide, two-sided triangle, unless the points are flat.
func (h *hull) begin() bool {
	const leastHeight = 1 << (latticeBits - 19) // in lattice steps
	all := make([]int32, len(h.sites))
	for i := range all {
		all[i] = int32(i)
	}
	offset := func(from, to int32) site { return h.sites[to].sub(h.sites[from]) }
	a := farthest(all, func(i int32) float64 { return offset(0, i).length() })
	b := farthest(all, func(i int32) float64 { return offset(a, i).length() })
	c := farthest(all, func(i int32) float64 { return offset(a, b).cross(offset(a, i)).length() })
	front, back := h.add(a, b, c), h.add(a, c, b)
	front.across, back.across = [3]*facet{back, back, back}, [3]*facet{front, front, front}

	height := func(i int32) float64 { return math.Abs(h.above(front, i)) }
	tip := farthest(all, height)
	if height(tip) <= leastHeight*front.normal.length() {
		return false
	}
	if h.above(front, tip) < 0 {
		front, back = back, front
	}
	h.reach(front, tip)
	h.share(all, append([]*facet{back}, h.facets[2:]...))
	return true
}

// farthest returns the first point with the greatest distance.
func farthest(points []int32, distance func(int32) float64) int32 {
	best, most := points[0], distance(points[0])
	for _, point := range points[1:] {
		if d := distance(point); d > most {
			best, most = point, d
		}
	}
	return best
}

// share gives each point to the first facet that it is above. The rest are inside.
func (h *hull) share(points []int32, facets []*facet) {
	for _, point := range points {
		for _, f := range facets {
			if h.above(f, point) > 0 {
				f.outside = append(f.outside, point)
				break
			}
		}
	}
}

// reach extends the hull to a point above a facet. All that the point can see is
// buried under a cone from it to the horizon.
func (h *hull) reach(start *facet, tip int32) {
	first := len(h.facets)
	coneFrom := map[int32]*facet{}
	start.buried = true
	seen := []*facet{start}
	for n := 0; n < len(seen); n++ {
		for i, next := range seen[n].across {
			switch {
			case next.buried:
			case h.above(next, tip) > 0:
				next.buried = true
				seen = append(seen, next)
			default:
				from, to := seen[n].side(i)
				f := h.add(from, to, tip)
				f.across[0], next.across[slices.Index(next.corners[:], to)] = next, f
				coneFrom[from] = f
			}
		}
	}
	cone := h.facets[first:]
	for _, f := range cone {
		next := coneFrom[f.corners[1]]
		f.across[1], next.across[2] = next, f
	}
	for _, f := range seen {
		h.share(f.outside, cone)
		f.outside = nil
	}
}
