package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Joint holds a point of one body to a point of another, and the two do not
// collide. It is an entity of its own, and does nothing while either is missing.
type Joint struct {
	A, B ecs.Entity // A may be 0, for the world
	// The frames are in each body's axes, from its centre of mass. Their origins
	// are held together, and their X is the axis of twist.
	FrameA, FrameB geom.Pose

	// Swing is how far the two X axes may part, in radians. At 0 it is a hinge.
	Swing float64
	// B may twist from Low to High radians. A range of a whole turn is no limit.
	Low, High float64
	Friction  float64 // the torque with which it resists turning, in N·m

	Known bool // it has been through a tick
	Held  JointImpulses
}

// JointImpulses are those of a joint's last step, from which the next one starts.
type JointImpulses struct {
	Point, Hinge, Friction geom.Vec3
	Swing, Low, High       float64
}
