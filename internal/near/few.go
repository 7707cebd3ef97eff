package near

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/near/internal/model"
	"github.com/jostle/jostle/internal/reuse"
)

//go:generate go run ./internal/gen -out few_amd64.s

// mostFew is up to how many points it is faster to measure to all, four at a time, than to descend the cells.
const mostFew = 160

// few is a copy of a small set for that, or empty. The cells give the same answers, and so stand for a plain kernel.
type few struct {
	byID  []Point
	fours []model.Four
}

func (f *few) build(points []Point) {
	if !wide || len(points) > mostFew {
		points = nil
	}
	f.byID, f.fours = append(f.byID[:0], points...), reuse.Resized(f.fours, (len(points)+3)/4)
	slices.SortFunc(f.byID, func(a, b Point) int { return cmp.Compare(a.ID, b.ID) })
	for i := range 4 * len(f.fours) {
		four, p := &f.fours[i/4], &f.byID[min(i, len(points)-1)] // a copy of the last loses to it
		four.X[i%4], four.Y[i%4], four.Z[i%4], four.Entity[i%4] = p.At.X, p.At.Y, p.At.Z, uint64(p.Entity)
	}
}

// nearest returns nil if it has no other point at a finite distance.
func (f *few) nearest(p geom.Vec3, except ecs.Entity) *Point {
	if len(f.fours) == 0 {
		return nil
	}
	s := model.Search{X: p.X, Y: p.Y, Z: p.Z, Except: uint64(except)}
	measure(f.fours, &s)
	least, first := min(s.Least[0], s.Least[1], s.Least[2], s.Least[3]), math.MaxInt
	if least == math.Float64bits(math.Inf(1)) {
		return nil
	}
	for lane, square := range s.Least {
		if square == least {
			first = min(first, 4*int(s.Four[lane])+lane)
		}
	}
	return &f.byID[first]
}
