package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
)

// Relaxation is the time in which a walker takes up the velocity that it wants, in seconds.
const Relaxation = 0.4

// Crowd is what steering, avoidance and terrain hand on to each other.
type Crowd struct {
	Agents  *Sweep
	Intents []Intent // by ordinal in Agents

	Course ecs.Component[Course]
	// Fallen marks a ragdoll. It is still of its group, but no longer in Agents.
	Fallen ecs.Component[struct{}]
}

func newCrowd(w *World) Crowd {
	c := Crowd{
		Fallen: ecs.Register[struct{}](w.World, "fallen"),
		Agents: w.NewSweep(),
		Course: ecs.Register[Course](w.World, "course"),
	}
	c.Agents.Without = c.Fallen.ID()
	return c
}

// Intent is how an agent means to move in this tick. Steering writes it,
// avoidance amends it, and terrain carries it out.
type Intent struct {
	Velocity   Flat    // for this tick
	Preferred  Flat    // the velocity that it is tending to; zero if it means to stand
	Facing     Flat    // any length; zero to face the way that it moves
	Range      float32 // how far ahead an obstacle, or people who stand, are worth going round
	SpeedLimit float32
	Course     Course // for the next tick; expressions still read the last
	Avoids     bool
	Confined   bool // it walks in single file between walls
	Charted    bool // its way is known to be clear of obstacles for all of Range
}

// Course is what an agent remembers of its way.
type Course struct {
	Goal   uint32 // a hash of its target; 0 for none
	Stage  Stage
	Detour float32 // radians by which it turns aside from people who stand in its way
	Shoved float32 // how much of its speed came from contacts, and so does not carry on
}

// Forget has an agent set out anew.
func (c *Course) Forget() { c.Goal, c.Stage = 0, Travelling }

// Stage is how far an agent has got with its goal.
type Stage uint32

const (
	Travelling Stage = iota
	Arrived          // near enough to count, but still closing in
	Settled          // arrived, and standing
)

// Stalled is the speed under which an agent is getting nowhere, as a share of its preferred speed.
const Stalled = 0.15

// Flat is a vector in the ground plan, at the kernels' precision.
type Flat struct{ X, Z float32 }

// Narrow returns v as a Flat.
func Narrow(v geom.Vec2) Flat { return Flat{float32(v.X), float32(v.Z)} }

// Wide returns a in full precision.
func (a Flat) Wide() geom.Vec2 { return geom.Vec2{X: float64(a.X), Z: float64(a.Z)} }

// Add returns a + b.
func (a Flat) Add(b Flat) Flat { return Flat{a.X + b.X, a.Z + b.Z} }

// Scale returns a times s.
func (a Flat) Scale(s float32) Flat { return Flat{float32(a.X * s), float32(a.Z * s)} }

// Dot returns the scalar product.
func (a Flat) Dot(b Flat) float32 { return float32(a.X*b.X) + float32(a.Z*b.Z) }

// Cross returns the product that geom.Vec2's Cross does.
func (a Flat) Cross(b Flat) float32 { return float32(a.X*b.Z) - float32(a.Z*b.X) }
