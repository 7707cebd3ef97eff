// Package model holds the data and constants of the avoidance kernels, for
// their Go versions and for the generator of their assembly.
package model

import "github.com/jostle/jostle/internal/state"

// Width is how many agents a kernel takes at once.
const Width = 8

// Unit is the length of one step of a fixed-point coordinate, in metres.
// Coordinates wrap, and their differences are exact at any distance from the origin.
const Unit = 1.0 / (1 << 16)

// The shape of the model. Lengths are shares of the sum of two agents' radii.
const (
	Repulsion      = 1.7   // from one who touches at the side
	RepulsionAhead = 0.15  // added in front, and taken off behind
	Anticipation   = 0.6   // strength of the sidestep
	Oncoming       = 3     // times as strong for one who goes the other way, which is what forms lanes
	Foresight      = 1.5   // s
	Still          = 1e-6  // m/s: the closing speed that foresees no meeting
	KeepRight      = 0.375 // how far to its right an oncoming agent is still passed on the right
	Corridor       = 0.85  // half the width in which another counts as ahead
	Edgeways       = 0.5   // and one who goes the other way, for whom people turn their shoulders
	Squeeze        = 0.8   // the distance at which the gap to that one is nil
)

// An agent's own lengths, in its radii, so that they suit any creature. The
// figures in brackets are for a person of radius 0.2 m.
const (
	SpaceRadii     = 3    // [0.6 m]
	ClearanceRadii = 1.75 // [0.35 m]
	SightRadii     = 5.5  // [1.1 m] A runner sees up to twice as far,
	SightSeconds   = 0.6  // by this much of its way.

	// PeerArea is the share of an agent's own area from which it heeds another in full.
	PeerArea = 0.5
)

// The time that an agent stays behind whoever is in its way grows with how many it sees
// ahead, up to Confined. People follow more closely where the way is clearing, as past a door.
const (
	LeastGap   = 0.35 // s
	GapForEach = 0.15

	// An agent accepts a shorter time if the gap would otherwise be longer than
	// this [1.07 m], or it would brake for those who have only just come in sight.
	LongestGapRadii = 5.36
	Braking         = 4.8 // the most that it slows in a time gap, in m/s [6 m/s²]
)

// The manners of an agent. Each but the first is how many it counts as ahead, at the least.
const (
	Heedless = -1 // it neither turns nor slows
	Free     = 0
	Confined = 3 // it could not step aside
)

// Stalled is the speed under which an agent is getting nowhere, as a share of its pace.
const Stalled = state.Stalled

// Tiny keeps a speed or a push of zero from being divided by.
const Tiny = 1e-12

// Body is an agent as its neighbours see it.
type Body struct {
	X, Z      int32
	Y, Radius float32
	VX, VZ    float32 // its velocity
	FX, FZ    float32 // its preferred velocity
}

// Will is what only an agent's own lane needs.
type Will struct {
	WX, WZ float32 // the velocity that it wants for this tick
	Manner float32
	Push   float32 // negative if it does not collide
}

// Sieve is how many candidates are sifted at once: one for each bit of a word.
const Sieve = 64

// Neighbours is one neighbour for each lane: Width bodies, a field at a time.
type Neighbours struct {
	X, Z                      [Width]int32
	Y, Radius, VX, VZ, FX, FZ [Width]float32
}

// Disc is where an agent would be at the end of the tick.
type Disc struct {
	X, Z   int32
	Y      float32 // NaN if it does not collide, which puts it on nobody's storey
	Radius float32
	Push   float32
}

// Run is the agents from Start up to End.
type Run struct{ Start, End int32 }

// Lanes is a kernel's agents, a field at a time.
type Lanes struct {
	Ordinals [Width]int32 // a team that is short repeats its last member

	X, Z                      [Width]int32 // of each one's Body
	Y, Radius, VX, VZ, FX, FZ [Width]float32
	WX, WZ, Manner, Push      [Width]float32 // and of its Will

	Pace      [Width]float32 // the preferred speed
	HX, HZ    [Width]float32 // a unit heading, or zero
	Speed     [Width]float32 // along that heading, as it is urged
	PerSpace  [Width]float32 // 1 over the depth of its personal space
	PerBulk   [Width]float32 // 1 over the squared radius from which another counts in full
	Clearance [Width]float32 // the gap at which it likes to pass
	Sight     [Width]float32 // the gap beyond which it heeds nobody

	SumX, SumZ [Width]float32 // results
	Gap        [Width]float32
	Ahead      [Width]float32 // how many in sight are in front of it, and not oncoming
	ToX, ToZ   [Width]int32   // where it would be at the end of the tick

	Unsifted [Width]uint64 // scratch: a bit for each candidate in sight

	Reach   float32 // how far from its centre any that moves can see; 0 if none moves
	Largest float32 // radius
	Stalled uint32  // a bit for each
	Tick
}

// Tick is what is the same for all agents.
type Tick struct {
	Dt, Uptake float32 // its length, in seconds and as a share of the relaxation time
	StepRadii  float32 // the longest step that contacts foresee
	Storey     float32 // the difference in height that puts another on another floor
	Tremor     uint32  // a random number
}
