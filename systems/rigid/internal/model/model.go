// Package model lays out what the contact kernels work on, for both them and their generator.
package model

// Width is how many contacts are solved at once.
const Width = 8

// Tiny keeps friction from dividing by zero.
const Tiny = 1e-30

// Lanes is a number for each contact of a batch.
type Lanes = [Width]float32

// Vec is a vector for each contact of a batch.
type Vec struct{ X, Y, Z Lanes }

// Motion is a body's velocity and spin, in the size of one AVX register.
type Motion struct {
	VX, VY, VZ float32
	PerMass    float32 // 0 if nothing moves it, and then kernels leave it unwritten
	WX, WY, WZ float32
	_          float32
}

// Row is one way in which a contact can push.
type Row struct {
	ArmA, ArmB   Vec // the torque of a unit impulse on each body,
	TurnA, TurnB Vec // and the spin that it gives
	Impulse      Lanes
}

// Point is a row along the normal.
type Point struct {
	Row
	Mass  Lanes // the impulse that changes the speed along the row by 1
	Gap   Lanes
	Lever Lanes // its distance from the centre of friction
	Total Lanes // of its impulses in this tick
}

// Batch is manifolds of which no two move the same body. A spare lane or point is all zeros.
type Batch struct {
	A, B     [Width]int32
	Normal   Vec
	Tangents [2]Vec
	Friction Lanes

	Slides    [2]Row
	SlideMass Lanes // one for both, so that friction opposes the slip exactly
	// Twisting about the normal needs no arms.
	TwistA, TwistB          Vec
	TwistMass, TwistImpulse Lanes

	Count  int64 // of the points of its fullest lane
	Loaded int64 // 0 until any lane has an impulse. Until then, kernels only watch for one
	_      [2]int64
	Points [4]Point
}

// Pass says how a sweep treats overlap, as a damped spring (Catto, "Solver2D", 2024).
type Pass struct {
	Rate     float32 // at which overlap is pushed out, a second
	Firmness float32 // the share of a rigid impulse that is applied
	Give     float32 // the share of the impulse so far that is given back
	Fastest  float32 // the speed of pushing out, as a negative number
	PerStep  float32 // 1 over Step
	Step     float32 // s
	Tally    float32 // 1 if the impulses are the step's last, and else 0
}
