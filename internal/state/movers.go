package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/mass"
)

// Coupling lets other solvers read and push bodies between substeps.
type Coupling struct {
	Coupled bool    // if so, bodies step in every substep, and have movers
	Movers  []Mover // scratch, by place in Solids
}

// Mover is a solid as a substep begins. An arm is an offset from its centre.
type Mover struct {
	Pose           geom.Pose // of its centre
	Velocity, Spin geom.Vec3 // over the substep, if no contact or joint changes them

	PerMass    float64 // 0 unless it is free
	PerInertia mass.Tensor

	Kick, Whirl geom.Vec3 // what pushes have added to its velocity and spin, for the bodies' solver to take up
}

// VelocityAt returns the velocity of a point that moves with it.
func (m *Mover) VelocityAt(arm geom.Vec3) geom.Vec3 { return m.Velocity.Add(m.Spin.Cross(arm)) }

// Ease returns the speed that a point gains along a unit direction from a unit impulse that way.
func (m *Mover) Ease(arm, direction geom.Vec3) float64 {
	torque := arm.Cross(direction)
	return m.PerMass + torque.Dot(m.PerInertia.Apply(torque))
}

// Push gives it an impulse at a point, in N·s.
func (m *Mover) Push(arm, impulse geom.Vec3) {
	kick, whirl := impulse.Scale(m.PerMass), m.PerInertia.Apply(arm.Cross(impulse))
	m.Velocity, m.Spin = m.Velocity.Add(kick), m.Spin.Add(whirl)
	m.Kick, m.Whirl = m.Kick.Add(kick), m.Whirl.Add(whirl)
}
