package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Frame returns the pose of the collider of the body in a row.
func (w *World) Frame(t *ecs.Table, row int) geom.Pose {
	turn := *w.Orientation.At(t, row)
	return geom.Pose{At: w.Position.At(t, row).Sub(turn.Rotate(w.Bulk.At(t, row).Centre)), Turn: turn}
}
