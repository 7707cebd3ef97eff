// Package components holds the plain data that a game reads from a world.
// Units are metres, seconds and degrees, and Y is up.
package components

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Handles names the components in one world.
type Handles struct {
	Identity ecs.Component[Identity]
	// Position is where an entity is. An agent's is on the ground between its feet.
	Position ecs.Component[geom.Vec3]
	// Velocity is in m/s. An agent's or walker's is its last step over the length of a tick.
	Velocity ecs.Component[geom.Vec3]
	// Orientation turns +Z to the way that it faces.
	Orientation ecs.Component[geom.Quat]
	Agent       ecs.Component[Agent]
	Behaviour   ecs.Component[Behaviour]
	Walker      ecs.Component[Walker]
	Hop         ecs.Component[Hop]
	Ball        ecs.Component[Ball]
	Sand        ecs.Component[Sand]
	Body        ecs.Component[Body]
	// Spin is a body's angular velocity about the world's axes, in radians a second.
	Spin ecs.Component[geom.Vec3]
}

// Identity is who an entity is.
type Identity struct {
	ID    uint64 // a serial number, which is never used again
	Index uint32 // its order in its group, as made
	Group uint32 // its group's order in the scene
}

// Behaviour is where an entity is in its state machine. States are numbered in file order.
type Behaviour struct {
	State    uint16 // the innermost
	Previous uint16 // the one before it; at first, the same
	Blend    uint32 // for how many ticks after Entered the previous one fades out
	Entered  int64  // the tick
}

// Blended returns how far the blend into the state has gone at a tick, from 0 to 1.
func (b *Behaviour) Blended(tick int64) float64 {
	if elapsed := tick - b.Entered; elapsed < int64(b.Blend) {
		return float64(elapsed) / float64(b.Blend)
	}
	return 1
}
