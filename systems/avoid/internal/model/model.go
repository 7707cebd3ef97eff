// Package model holds the data and constants of the avoidance kernels, for
// their Go versions and for the generator of their assembly.
package model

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

// Body is an agent as its neighbours see it.
type Body struct {
	X, Z      int32
	Y, Radius float32
	VX, VZ    float32 // its velocity
	FX, FZ    float32 // its preferred velocity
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
	X, Z      [Width]int32
	Y, Radius [Width]float32
	FX, FZ    [Width]float32 // the preferred velocity
	HX, HZ    [Width]float32 // a unit heading, or zero
	PerSpace  [Width]float32 // 1 over the depth of its personal space
	PerBulk   [Width]float32 // 1 over the squared radius from which another counts in full
	Clearance [Width]float32 // the gap at which it likes to pass
	Sight     [Width]float32 // the gap beyond which it heeds nobody
	Push      [Width]float32

	SumX, SumZ [Width]float32 // results
	Gap        [Width]float32
	Ahead      [Width]float32 // how many in sight are in front of it, and not oncoming

	Unsifted [Width]uint64 // scratch: a bit for each candidate in sight

	Storey float32 // the difference in height that puts another on another floor
}
