package propel

import (
	"math"

	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/room"
	"github.com/jostle/jostle/internal/state"
)

// yard knows where there is room for new bodies. It takes each as its bounding sphere.
type yard struct {
	world    *state.World
	system   *System
	radii    []float64 // by collider
	room     room.Room
	standing []ecs.Entity
}

// AddCollider adds one to the world, with the distance from its centre of mass to its furthest point.
func (s *System) AddCollider(shape *collider.Shape, gone []bool, radius float64) int32 {
	s.world.Colliders = append(s.world.Colliders, state.Collider{Shape: shape, Gone: gone})
	s.yard.radii = append(s.yard.radii, radius)
	return int32(len(s.yard.radii) - 1)
}

func (y *yard) note(t *ecs.Table, row int) {
	const mostStanding = 256
	w := y.world
	// What stands still may be a whole floor, whose sphere would leave no room, so its collider is asked.
	if w.Rigid.At(t, row).Motion != state.Dynamic && len(y.standing) < mostStanding {
		y.standing = append(y.standing, t.Entities()[row])
		return
	}
	at, bulk := *w.Position.At(t, row), w.Bulk.At(t, row)
	if int(bulk.Collider) < len(y.radii) {
		y.room.Add(at, y.radii[bulk.Collider])
	} else { // a ragdoll's limb, whose collider is made later in the tick, is taken for a rod of its inertia
		y.room.Add(at, math.Sqrt(3*bulk.Inertia.Diagonal.X/bulk.Volume))
	}
}
