package collider

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/jostle/jostle/components/geom"
)

// As shares of a hull's width:
const (
	thinnest = 1e-4 // a flatter one is thickened to twice this
	flatness = 1e-5 // how far from a face's plane its corners may be
)

var wrappers = sync.Pool{New: func() any { return new(wrapper) }}

// Hull returns the convex hull of some points. If they lie in a plane or on a
// line it is thickened. Of more than 128 corners it keeps those that stand out most.
func Hull(points []geom.Vec3) (*Shape, error) {
	box := geom.Bound(points...)
	size := box.Size()
	width := max(size.X, size.Y, size.Z)
	switch {
	case len(points) == 0:
		return nil, errors.New("a hull needs some points")
	case !(width < 1e12):
		return nil, errors.New("the points of the hull are not finite, or are too far apart")
	case width < 1e-9+float64(1e-11*box.Centre().Len()):
		return nil, errors.New("the points of the hull are all in one place")
	}
	w := wrappers.Get().(*wrapper)
	defer wrappers.Put(w)
	for {
		thin, ok := w.begin(points, box.Centre(), width)
		if ok {
			break
		}
		points = thicken(points, thin.Scale(thinnest*width))
	}
	w.wrap()
	s := &Shape{convex: w.solid(points, flatness*width)}
	s.bounds = geom.Bound(s.many...)
	return s, nil
}

func thicken(points []geom.Vec3, by geom.Vec3) []geom.Vec3 {
	thick := make([]geom.Vec3, 0, 2*len(points))
	for _, p := range points {
		thick = append(thick, p.Add(by), p.Sub(by))
	}
	return thick
}

// solid joins the facets into faces. The largest know their planes best, so
// they go first, and take in the slivers.
func (w *wrapper) solid(points []geom.Vec3, tolerance float64) convex {
	w.kept, w.order = w.kept[:0], w.order[:0]
	for i := range w.facets {
		if f := &w.facets[i]; !f.buried {
			w.order = append(w.order, int32(i))
			for _, corner := range f.corners {
				if site := &w.sites[corner]; site.number < 0 {
					site.number, w.kept = int32(len(w.kept)), append(w.kept, points[corner])
				}
			}
		}
	}
	slices.SortFunc(w.order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(w.facets[a].perArea, w.facets[b].perArea), cmp.Compare(a, b))
	})
	w.faces, w.loops = w.faces[:0], w.loops[:0]
	for _, i := range w.order {
		corners := w.facets[i].corners
		a, b, c := int(w.sites[corners[0]].number), int(w.sites[corners[1]].number), int(w.sites[corners[2]].number)
		if !w.covered(a, b, c) {
			w.addFace(w.kept[b].Sub(w.kept[a]).Cross(w.kept[c].Sub(w.kept[a])).Unit(), tolerance)
		}
	}
	c := convex{many: slices.Clone(w.kept), faces: slices.Clone(w.faces), loops: slices.Clone(w.loops)}
	for _, p := range c.many {
		c.centre = c.centre.Add(p.Scale(1 / float64(len(c.many))))
	}
	return c
}

func (w *wrapper) covered(a, b, c int) bool {
	for i := range w.faces {
		if set := &w.faces[i].corners; set.has(a) && set.has(b) && set.has(c) {
			return true
		}
	}
	return false
}

// flatCorner is a corner in the plane of a face.
type flatCorner struct {
	u, v   float64
	number uint8
}

// addFace adds the side that is farthest along a normal, if that is a polygon.
func (w *wrapper) addFace(normal geom.Vec3, tolerance float64) {
	if normal == (geom.Vec3{}) {
		return
	}
	origin := w.kept[support(w.kept, normal)]
	f, u := face{normal: normal, offset: origin.Dot(normal), start: uint16(len(w.loops))}, normal.Perp()
	v := normal.Cross(u)
	w.flat = w.flat[:0]
	for i, p := range w.kept {
		if p = p.Sub(origin); p.Dot(normal) >= -tolerance {
			f.corners.add(i)
			w.flat = append(w.flat, flatCorner{p.Dot(u), p.Dot(v), uint8(i)})
		}
	}
	// Andrew's monotone chain (1979): along the bottom, and back along the top.
	slices.SortStableFunc(w.flat, func(a, b flatCorner) int { return cmp.Or(cmp.Compare(a.u, b.u), cmp.Compare(a.v, b.v)) })
	for range 2 {
		chain := w.chain[:0]
		for _, c := range w.flat {
			for n := len(chain); n >= 2 && !turnsLeft(chain[n-2], chain[n-1], c); n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, c)
		}
		for _, c := range chain[:len(chain)-1] {
			if n := len(w.loops); n == int(f.start) || w.kept[w.loops[n-1]].Sub(w.kept[c.number]).Len() > tolerance {
				w.loops = append(w.loops, c.number)
			}
		}
		slices.Reverse(w.flat)
	}
	if len(w.loops) < int(f.start)+3 || len(w.loops) > math.MaxUint16 {
		w.loops = w.loops[:f.start]
		return
	}
	f.end = uint16(len(w.loops))
	w.faces = append(w.faces, f)
}

func turnsLeft(a, b, c flatCorner) bool { return (b.u-a.u)*(c.v-a.v) > (b.v-a.v)*(c.u-a.u) }
