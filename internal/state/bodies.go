package state

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/collider"
	"github.com/jostle/jostle/internal/mass"
)

// Bodies is what the rigid-body engine is given, and what it gives back.
type Bodies struct {
	Gravity  *geom.Vec3
	Substeps int

	// BodyGroups are simulated, as far as their tables have Rigid.
	BodyGroups []*Group
	// Colliders ends with those of ragdolls' limbs, which are scratch: they are good only from when behaviours have acted.
	Colliders []Collider
	Fixtures  []Fixture

	Bulk  ecs.Component[Bulk]
	Rigid ecs.Component[Rigid]
	// Push is an acceleration besides gravity. A sleeper wakes if it changes.
	Push ecs.Component[geom.Vec3]
	// Impact is the largest impulse with which a body or agent was hit in the last tick, in N·s.
	Impact ecs.Component[float64]

	Joint ecs.Component[Joint]
	Limb  ecs.Component[Limb]

	Hits  []Hit  // of the last tick, in a fixed order
	Blows []Blow // likewise
	Contacts
	Coupling
}

func newBodies(store *ecs.World) Bodies {
	return Bodies{
		Gravity:  ecs.NewResource[geom.Vec3](store, "gravity"),
		Substeps: 10,
		Bulk:     ecs.Register[Bulk](store, "bulk"),
		Rigid:    ecs.Register[Rigid](store, "rigid"),
		Push:     ecs.Register[geom.Vec3](store, "push"),
		Impact:   ecs.Register[float64](store, "impact"),
		Joint:    ecs.Register[Joint](store, "joint"),
		Limb:     ecs.Register[Limb](store, "limb"),
		Contacts: newContacts(store),
	}
}

// Bodies sit out the substeps that would take them past this many steps a
// second, for each substep that the scene asks for, and for no fewer than 10.
const stepsPerSubstep = 30

// BodySteps returns how many steps bodies take in a tick. A contact's impulse is that of one.
func (w *World) BodySteps() int {
	enough := math.Ceil(float64(stepsPerSubstep*max(w.Substeps, 10)) / w.Rate)
	if w.Coupled {
		enough = float64(w.Substeps)
	}
	return max(1, min(w.Substeps, int(geom.Int32(enough))))
}

// Collider is a shape that bodies have.
type Collider struct {
	Shape *collider.Shape
	Gone  []bool // nil, or a resource that says which parts collide with nothing
}

// Fixture is a piece of terrain or an obstacle. It is no entity, and nothing moves it.
type Fixture struct {
	Shape          *collider.Shape
	Pose           geom.Pose // at the start of the tick
	Velocity, Spin geom.Vec3 // over the tick, about Pose.At
	Growth         float64   // over the tick, about Pose.At, as a share of its size a second
	Resized        bool      // Shape is not of the size that it had a tick ago
	Friction       float64
	Enabled        *bool  // nil for always
	Scenery        *Shape // that it is made from, or nil
}

// Bulk is a body's shape, and how its volume is spread in that shape's frame.
// The shape's point c is at Position + Orientation·(c − Centre).
type Bulk struct {
	Collider int32
	mass.Properties
}

// Motion is what moves a body.
type Motion uint8

const (
	Dynamic Motion = iota // forces and contacts
	Static                // nothing
	Keyed                 // the velocity and spin that it is given
)

// Rigid marks a body that is simulated. The zero value is a new, awake one.
type Rigid struct {
	Motion  Motion
	Asleep  bool // also of a static or keyed body that stands still
	Stirred bool // it has been changed from outside since the last tick

	Rested float64 // s for which it has stayed near Anchor
	Anchor geom.Pose
	Pushed geom.Vec3 // its Push in the last tick
}

// Hit is a blow to one part of a compound body.
type Hit struct {
	Body    ecs.Entity
	Part    int32
	Impulse float64 // N·s
}

// Wake says that a body's shape, material, place or velocity has been changed. It and
// all that it touches wake in the next tick.
func (w *World) Wake(e ecs.Entity) {
	if rigid := w.Rigid.Get(w.World, e); rigid != nil {
		rigid.Asleep, rigid.Stirred = false, true
	}
}
