package spawn

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
)

// room is the discs that a newcomer must not overlap: a hashed grid for each
// size class, which unlike the crowd's can be added to between questions.
type room struct {
	stale   bool // it has yet to be filled from the world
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
	classes        = 9
	smallestRadius = 1.0 / 256 // m; each class is four times the last
)

func classOf(radius float64) (class int, cell float64) {
	for cell = 4 * smallestRadius; cell < 4*radius; cell *= 4 {
		class++
	}
	return class, cell
}

func (r *room) clear() { r.keep(0) }

// keep forgets all but the first n discs.
func (r *room) keep(n int) {
	kept := r.discs[:n]
	r.stale, r.discs, r.largest = false, r.discs[:0], [classes]float64{}
	clear(r.heads)
	for _, d := range kept {
		r.add(d.at, d.radius)
	}
}

func (r *room) head(class int, x, z int64) *int32 {
	hash := (uint64(x)*0x9e3779b97f4a7c15 ^ uint64(z)*0xc2b2ae3d27d4eb4f + uint64(class)) * 0xff51afd7ed558ccd
	return &r.heads[hash>>32&uint64(len(r.heads)-1)]
}

func cellOf(x, cell float64) int64 { return int64(math.Floor(x / cell)) }

func (r *room) add(at geom.Vec3, radius float64) {
	if len(r.discs) >= len(r.heads)/2 {
		r.heads = make([]int32, max(256, 4*len(r.heads)))
		r.keep(len(r.discs))
	}
	class, cell := classOf(radius)
	head := r.head(class, cellOf(at.X, cell), cellOf(at.Z, cell))
	r.discs = append(r.discs, disc{at, radius, *head})
	*head, r.largest[class] = int32(len(r.discs)), max(r.largest[class], radius)
}

// taken reports whether a disc would overlap one that is less than a storey above or below it.
func (r *room) taken(at geom.Vec3, radius, storey float64) bool {
	overlaps := func(d *disc) bool {
		way, apart := d.at.Sub(at), d.radius+radius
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
