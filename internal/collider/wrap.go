package collider

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// latticeSteps is how many steps span a hull's width. A determinant of
// differences then fits an int64, so no test of sides is ever wrong.
const latticeSteps = 1 << 19

// wrapper makes small hulls by Quickhull (Barber, Dobkin and Huhdanpaa 1996),
// always taking in the farthest point next, so that it can stop early.
type wrapper struct {
	sites   []site
	facets  []facet
	outside []int32 // the sites that are not yet wrapped
	horizon [][2]int32

	// Scratch for joining facets into faces.
	kept  []geom.Vec3
	order []int32
	faces []face
	loops []uint8
	flat  []flatCorner
	chain [maxCorners]flatCorner
}

type lattice struct{ x, y, z int64 }

func (a lattice) sub(b lattice) lattice { return lattice{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a lattice) dot(b lattice) int64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a lattice) cross(b lattice) lattice {
	return lattice{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}
func (a lattice) vec() geom.Vec3 { return geom.Vec3{X: float64(a.x), Y: float64(a.y), Z: float64(a.z)} }

// site is a point, snapped to the lattice.
type site struct {
	lattice
	over   int32   // a facet that it is above,
	height float64 // and how far
	number int32   // among the finished hull's corners, or -1
}

// facet is a triangle of the hull.
type facet struct {
	corners [3]int32
	normal  lattice
	perArea float64 // 1 over the normal's length
	buried  bool
}

func (w *wrapper) above(f *facet, point int32) int64 {
	return f.normal.dot(w.sites[point].sub(w.sites[f.corners[0]].lattice))
}

func (w *wrapper) add(a, b, c int32) {
	origin := w.sites[a].lattice
	normal := w.sites[b].sub(origin).cross(w.sites[c].sub(origin))
	w.facets = append(w.facets, facet{corners: [3]int32{a, b, c}, normal: normal, perArea: 1 / normal.vec().Len()})
}

// farthest returns the first site at the greatest distance, which is measured from its offset from another.
func (w *wrapper) farthest(from int32, distance func(geom.Vec3) float64) (best int32, offset geom.Vec3) {
	most := -1.0
	for i := range w.sites {
		to := w.sites[i].sub(w.sites[from].lattice).vec()
		if d := distance(to); d > most {
			best, offset, most = int32(i), to, d
		}
	}
	return best, offset
}

// begin raises a large tetrahedron, or else returns a direction in which the points are too thin.
func (w *wrapper) begin(points []geom.Vec3, centre geom.Vec3, width float64) (thin geom.Vec3, ok bool) {
	const least = thinnest * latticeSteps / 2
	w.sites, w.facets, w.outside = w.sites[:0], w.facets[:0], w.outside[:0]
	for i, p := range points {
		p = p.Sub(centre).Scale(latticeSteps / width)
		w.sites = append(w.sites, site{lattice: lattice{int64(math.Round(p.X)), int64(math.Round(p.Y)), int64(math.Round(p.Z))}, number: -1})
		w.outside = append(w.outside, int32(i))
	}
	a, _ := w.farthest(0, square)
	b, length := w.farthest(a, square)
	along := length.Unit()
	c, breadth := w.farthest(a, func(v geom.Vec3) float64 { return square(v.Cross(along)) })
	if breadth.Cross(along).Len() < least {
		return along.Perp(), false
	}
	up := along.Cross(breadth).Unit()
	d, height := w.farthest(a, func(v geom.Vec3) float64 { return math.Abs(v.Dot(up)) })
	if math.Abs(height.Dot(up)) < least {
		return up, false
	}
	if height.Dot(up) > 0 {
		b, c = c, b
	}
	w.add(a, b, c)
	w.add(b, a, d)
	w.add(c, b, d)
	w.add(a, c, d)
	return thin, true
}

func (w *wrapper) wrap() {
	fresh := 0
	for corners := 4; corners < maxCorners; corners++ {
		tip := w.share(fresh)
		if tip < 0 {
			return
		}
		fresh = len(w.facets)
		w.reach(tip)
	}
}

// share gives the sites that have lost their facet one of the fresh ones, drops
// those that are now inside, and returns the highest that is left, or -1.
func (w *wrapper) share(fresh int) (tip int32) {
	tip, highest, left := -1, 0.0, w.outside[:0]
	for _, point := range w.outside {
		s := &w.sites[point]
		if fresh == 0 || w.facets[s.over].buried {
			s.height = 0
			for i := fresh; i < len(w.facets); i++ {
				if height := float64(w.above(&w.facets[i], point)) * w.facets[i].perArea; height > s.height {
					s.over, s.height = int32(i), height
				}
			}
		}
		if s.height > 2 { // a lower one may be outside only because it was snapped
			left = append(left, point)
			if s.height > highest {
				tip, highest = point, s.height
			}
		}
	}
	w.outside = left
	return tip
}

// reach buries all that a site can see under a cone from it to the horizon.
func (w *wrapper) reach(tip int32) {
	w.horizon = w.horizon[:0]
	for i := range w.facets {
		f := &w.facets[i]
		if f.buried || w.above(f, tip) <= 0 {
			continue
		}
		f.buried = true
		for side, from := range f.corners {
			to := f.corners[(side+1)%3]
			if twin := slices.Index(w.horizon, [2]int32{to, from}); twin >= 0 {
				last := len(w.horizon) - 1
				w.horizon[twin], w.horizon = w.horizon[last], w.horizon[:last]
			} else {
				w.horizon = append(w.horizon, [2]int32{from, to})
			}
		}
	}
	for _, side := range w.horizon {
		w.add(side[0], side[1], tip)
	}
}
