package animate

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

const (
	gazeLag = 0.15 // s
	// A target that is further round than this past the limit is given up, or the head would flick from side to side.
	outOfSight = 50 * geom.Degree
)

// spot returns what an agent would look at: on another agent, its head.
func (s *System) spot(ctx *formula.Context, c *Cast) geom.Vec3 {
	target := s.role(ctx, c).LookAt
	if target == nil {
		return state.Nowhere()
	}
	point, thing := target(ctx, s.eyes(ctx.Table, ctx.Row))
	if t, row := s.world.Locate(thing.Entity); s.Stride.At(t, row) != nil && s.ragdoll.At(t, row) == nil {
		return s.eyes(t, row)
	}
	if !point.Finite() {
		return state.Nowhere() // and not a NaN, whose bits differ between targets
	}
	return point
}

func (s *System) eyes(t *ecs.Table, row int) geom.Vec3 {
	head := s.castOf(t, row).Character.Eyes().Scale(float64(s.Stride.At(t, row).Scale))
	return s.world.Position.At(t, row).Add(s.world.Orientation.At(t, row).Rotate(head))
}

// look turns an agent's gaze toward what it has spotted, or lets it go.
func (s *System) look(c *Cast, t *ecs.Table, row int) {
	gaze, share, weight := s.gaze.At(t, row), ease(s.world.Dt, gazeLag), 0.0
	if sight := *s.sight.At(t, row); sight.Finite() {
		way := s.world.Orientation.At(t, row).Inverse().Rotate(sight.Sub(s.eyes(t, row)))
		if yaw := geom.Atan2(way.X, way.Z); math.Abs(yaw) < c.MaxYaw+outOfSight {
			pitch := geom.Atan2(way.Y, way.Flat().Len())
			gaze.Yaw = float32(geom.Lerp(float64(gaze.Yaw), geom.Clamp(yaw, -c.MaxYaw, c.MaxYaw), share))
			gaze.Pitch = float32(geom.Lerp(float64(gaze.Pitch), geom.Clamp(pitch, -c.MaxPitch, c.MaxPitch), share))
			weight = 1
		}
	}
	if gaze.Weight = float32(geom.Lerp(float64(gaze.Weight), weight, share)); gaze.Weight < 1e-3 && weight == 0 {
		gaze.Yaw, gaze.Pitch, gaze.Weight = 0, 0, 0
	}
}
