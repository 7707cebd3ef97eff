package measure

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

// region counts those in a shape, and sums their speeds in plan.
type region struct {
	world *state.World
	shape *state.Shape
}

func (r region) read(span *state.Span, _ []geom.Vec3) (p part) {
	positions, velocities, box := r.world.Position.Column(span.Table), r.world.Velocity.Column(span.Table), r.shape.Extent()
	for row := span.Start; row < span.End && *r.shape.Enabled; row++ {
		if box.Contains(positions[row]) && r.shape.Inside(positions[row]) {
			p.sum, p.count = p.sum+velocities[row].Flat().Len(), p.count+1
		}
	}
	return p
}

// speed is the mean over every agent and tick.
type speed struct{ region }

func (speed) add(to *Total, tick part) {
	if tick.count > 0 {
		to.Sum, to.Weight, to.Most = to.Sum+tick.sum, to.Weight+tick.count, max(to.Most, tick.sum/tick.count)
	}
}

// density is the mean over every tick.
type density struct {
	region
	area float64
}

func (d density) add(to *Total, tick part) {
	now := tick.count / d.area
	to.Sum, to.Weight, to.Most = to.Sum+now, to.Weight+1, max(to.Most, now)
}

// An area is found on a grid of up to so many cells a side, which are no finer than so many metres.
const areaCells, finestCell = 200, 0.05

// walkableArea returns that of the ground in the shape, in plan and on every storey.
func (r region) walkableArea() float64 {
	ground, box := r.world.Ground.Bounds(), r.shape.Bounds
	box.Min.X, box.Max.X = max(box.Min.X, ground.Min.X), min(box.Max.X, ground.Max.X)
	box.Min.Z, box.Max.Z = max(box.Min.Z, ground.Min.Z), min(box.Max.Z, ground.Max.Z)
	size := box.Size()
	if !(size.X > 0 && size.Z > 0) {
		return 0
	}
	columns, rows := min(math.Ceil(size.X/finestCell), areaCells), min(math.Ceil(size.Z/finestCell), areaCells)
	floors := 0
	for column := range int(columns) {
		for row := range int(rows) {
			floors += r.floorsAt(box.Min.Add(size.Mul(geom.Vec3{X: (float64(column) + 0.5) / columns, Z: (float64(row) + 0.5) / rows})))
		}
	}
	return float64(floors) / (columns * rows) * size.X * size.Z
}

// floorsAt returns on how many storeys of the shape one can stand, above or below a point.
func (r region) floorsAt(p geom.Vec3) (floors int) {
	w, box, above := r.world, r.shape.Extent(), math.Inf(1)
	for p.Y = box.Max.Y; ; {
		foot, ok := w.Ground.Drop(p)
		if !ok || foot.Y >= above || foot.Y < box.Min.Y {
			return floors
		}
		if r.shape.Inside(foot) && w.Ground.Free(foot, 0, w.Off) {
			floors++
		}
		above, p.Y = foot.Y, foot.Y-w.Walkable.Height
	}
}
