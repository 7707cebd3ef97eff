// Package room finds whether there is room for a newcomer.
package room

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// Room is the discs or balls that a newcomer must not overlap: a hashed grid for
// each size class, which can be added to between questions. The zero value is empty.
type Room struct {
	discs   []disc
	heads   []int32 // by hash of a cell: 1 + the last disc in it
	largest [classes]float64
}

type disc struct {
	at     geom.Vec3
	radius float64
	next   int32 // 1 + the one before it in its cell
}

const (
	classes        = 18
	smallestRadius = 1.0 / 4096 // m; each class is four times the last
)

func classOf(radius float64) (class int, cell float64) {
	for cell = 4 * smallestRadius; cell < 4*radius && class < classes-1; cell *= 4 {
		class++
	}
	return class, cell
}

// Len returns how many it holds.
func (r *Room) Len() int { return len(r.discs) }

// Largest returns the largest radius of those after the first n.
func (r *Room) Largest(n int) (radius float64) {
	for _, d := range r.discs[n:] {
		radius = max(radius, d.radius)
	}
	return radius
}

// Keep forgets all but the first n discs.
func (r *Room) Keep(n int) {
	kept := r.discs[:n]
	r.discs, r.largest = r.discs[:0], [classes]float64{}
	clear(r.heads)
	for _, d := range kept {
		r.Add(d.at, d.radius)
	}
}

func (r *Room) head(class int, x, z int64) *int32 {
	hash := (uint64(x)*0x9e3779b97f4a7c15 ^ uint64(z)*0xc2b2ae3d27d4eb4f + uint64(class)) * 0xff51afd7ed558ccd
	return &r.heads[hash>>32&uint64(len(r.heads)-1)]
}

func cellOf(x, cell float64) int64 { return int64(math.Floor(x / cell)) }

// Add adds one.
func (r *Room) Add(at geom.Vec3, radius float64) {
	if len(r.discs) >= len(r.heads)/2 {
		r.heads = make([]int32, max(256, 4*len(r.heads)))
		r.Keep(len(r.discs))
	}
	class, cell := classOf(radius)
	head := r.head(class, cellOf(at.X, cell), cellOf(at.Z, cell))
	r.discs = append(r.discs, disc{at, radius, *head})
	*head, r.largest[class] = int32(len(r.discs)), max(r.largest[class], radius)
}

// Taken reports whether a disc would overlap one that is less than a storey
// above or below it. With a storey of 0 they are balls.
func (r *Room) Taken(at geom.Vec3, radius, storey float64) bool {
	overlaps := func(d *disc) bool {
		way, apart := d.at.Sub(at), d.radius+radius
		if storey == 0 {
			return way.Dot(way) < apart*apart
		}
		return way.Flat().Dot(way.Flat()) < apart*apart && math.Abs(way.Y) < max(storey, apart)
	}
	for class, largest := range r.largest {
		if largest == 0 {
			continue
		}
		_, cell := classOf(largest)
		reach := radius + largest
		x0, x1, z0, z1 := cellOf(at.X-reach, cell), cellOf(at.X+reach, cell), cellOf(at.Z-reach, cell), cellOf(at.Z+reach, cell)
		if (x1-x0)*(z1-z0) > int64(len(r.discs)) { // a giant among the small
			return slices.ContainsFunc(r.discs, func(d disc) bool { return overlaps(&d) })
		}
		for z := z0; z <= z1; z++ {
			for x := x0; x <= x1; x++ {
				for i := *r.head(class, x, z); i != 0; i = r.discs[i-1].next {
					if overlaps(&r.discs[i-1]) {
						return true
					}
				}
			}
		}
	}
	return false
}
