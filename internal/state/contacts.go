package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
)

// Contacts is what collision finds, for the solver.
type Contacts struct {
	// Solids is scratch, made anew in each tick. The first is the world, which has no shape.
	Solids []Solid
	Joints []*Joint // scratch: that of each link
	Astir  bool     // scratch: whether any body moves in this tick

	Pairs     *[]Pair
	Manifolds *[]Manifold
	Links     *[]Link
}

func newContacts(store *ecs.World) Contacts {
	return Contacts{
		Pairs:     ecs.NewList[Pair](store, "contact pairs"),
		Manifolds: ecs.NewList[Manifold](store, "contact manifolds"),
		Links:     ecs.NewList[Link](store, "joint links"),
	}
}

// Role is the part that a solid plays in a tick.
type Role uint8

const (
	Fixed    Role = iota // it stands still, whatever hits it
	Driven               // it goes its way, whatever hits it
	Sleeping             // it is dynamic, but is taken to be fixed
	Free                 // it is dynamic, and awake
)

// Dynamic reports whether contacts move it when it is awake.
func (r Role) Dynamic() bool { return r >= Sleeping }

// Solid is a body, fixture or agent, as it is when a tick begins.
type Solid struct {
	Role    Role
	Stirred bool  // it is new, or has been changed from outside
	Island  int32 // the first of the dynamic solids that it is joined to by contacts and joints

	Pose           geom.Pose // of its centre
	Centre         geom.Vec3 // in its shape's frame
	Velocity, Spin geom.Vec3
	Growth         float64   // of a fixture or a keyed body
	Acceleration   geom.Vec3 // by gravity and Push
	Radius         float64   // about its centre

	Friction, Restitution float64
	Collider

	Entity  ecs.Entity // a fixture has its number here, which is no living entity
	Table   *ecs.Table // nil for a fixture
	Row     int
	Scenery *Shape // of a fixture
	Rigid   *Rigid // nil for a fixture or an agent
}

// Pair is two solids that are near each other. Its vectors are in A's axes.
type Pair struct {
	A, B         int32     // in Solids. B is the smaller
	First, Count int32     // of its manifolds
	Pose         geom.Pose // of B's centre, from A's
	PerMass      float64   // the sum of 1 over each one's mass, as its impulses were last solved

	// As they were when its manifolds were made:
	Axis, Travel f32.Vec
	Margin       float32
	Drift        float32 // and how far any point of B can have moved since
}

// Manifold is a patch of contact. Its vectors are in A's axes, and its impulses are those of one step, on B.
type Manifold struct {
	Normal   f32.Vec // from A to B
	Friction f32.Vec
	Twist    float32
	Count    int32
	Points   [4]ContactPoint
}

// ContactPoint is a place on B that touches A, or may within the tick.
type ContactPoint struct {
	At           f32.Vec // in B's axes, from its centre
	Gap, Impulse float32
	PartA, PartB int32
}

// Link is the two solids of a joint.
type Link struct{ A, B int32 }

// Of returns a pair's manifolds, from among all.
func (p *Pair) Of(all []Manifold) []Manifold { return all[p.First : p.First+p.Count] }

// Used returns the points that it has.
func (m *Manifold) Used() []ContactPoint { return m.Points[:m.Count] }

// VelocityAt returns the velocity of a point that moves with the solid, at an offset from its centre.
func (s *Solid) VelocityAt(arm geom.Vec3) geom.Vec3 {
	return s.Velocity.Add(s.Spin.Cross(arm)).Add(arm.Scale(s.Growth))
}

// Moves reports whether it has any velocity, spin or growth.
func (s *Solid) Moves() bool {
	return s.Velocity != geom.Vec3{} || s.Spin != geom.Vec3{} || s.Growth != 0
}
