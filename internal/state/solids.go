package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
)

// To bodies and soft things, an agent is a capsule.
const (
	AgentHeight   = 8.5 // radii
	agentFriction = 0.3
)

// AgentBox returns all that an agent has passed through in this tick, at the end of which it stands.
func (w *World) AgentBox(feet, velocity geom.Vec3, radius float64) geom.Box {
	step := velocity.Scale(w.Dt)
	start := feet.Sub(step)
	corner := geom.Vec3{X: radius, Y: float64(AgentHeight * radius), Z: radius}
	return collider.Swept(geom.Box{Min: start.Sub(geom.Vec3{X: radius, Z: radius}), Max: start.Add(corner)}, step)
}

// AgentSolid returns an agent as it was when the tick began, and the shape that the caller must keep for it.
func (w *World) AgentSolid(t *ecs.Table, row int) (Solid, collider.Shape) {
	radius, velocity := w.Agent.At(t, row).Radius, *w.Velocity.At(t, row)
	height, start := float64(AgentHeight*radius), w.Position.At(t, row).Sub(velocity.Scale(w.Dt))
	return Solid{
		Role: Driven, Velocity: velocity, Radius: height / 2, Friction: agentFriction,
		Pose:   geom.Pose{At: start.Add(geom.Vec3{Y: float64(height / 2)}), Turn: geom.Quat{W: 1}},
		Entity: t.Entities()[row], Table: t, Row: row,
	}, collider.Upright(radius, height-radius-radius)
}

// Solid returns the fixture as one, without its number.
func (f *Fixture) Solid() Solid {
	return Solid{Pose: f.Pose, Velocity: f.Velocity, Spin: f.Spin, Growth: f.Growth, Friction: f.Friction, Collider: Collider{Shape: f.Shape}, Scenery: f.Scenery}
}
