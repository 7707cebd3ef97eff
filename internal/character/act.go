package character

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/random"
)

// Limits on a character.
const (
	MaxLayers = 6
	MaxLegs   = 4
	MaxLimbs  = 3 + 3*MaxLegs
)

// Act is all that decides a pose. Most agents have only a stride. Places are in
// the figure's frame: about the agent's position, turned with it, and unscaled.
type Act struct {
	Stride  Stride
	Blend   *Blend
	Footing *Footing
	Gaze    *Gaze
	Ragdoll *Ragdoll
}

// Stride is how an agent is getting along. Every gait keeps in step with it.
type Stride struct {
	Count uint64  // of its strides, in units of 1/OneStride
	Pace  float32 // its speed of late, in the figure's m/s
	Scale float32 // of the figure
}

// OneStride is the Count from one landing of the left foot to the next.
const OneStride = 1 << 32

// Blend is the moves that an agent's states have chosen, the latest first. Their weights sum to 1.
type Blend [MaxLayers]Layer

// Layer is one move of a blend. It is unused if its weight is 0.
type Layer struct {
	Move   int32   // or None, to idle, walk or run by speed
	Phase  float32 // from 0 to 1; a gait goes by the stride instead
	Weight float32
	Rate   float32 // of its time
}

// Footing is how an agent stands on the ground.
type Footing struct {
	Feet [MaxLegs]Foot
	Rise float32 // of its body, before that is lowered for the legs to reach
	Lean Turn    // of its body, about its hips
}

// Foot is where one foot is to be.
type Foot struct {
	Sole    f32.Vec // under the ankle
	Turn    Turn    // from how the clips have it
	Planted float32 // at 1 it lies flat and still
}

// Gaze is where an agent looks.
type Gaze struct {
	Yaw, Pitch float32 // radians to its left, and up
	Weight     float32 // 0 leaves the head to the clips
}

// Ragdoll is an agent that has fallen. The bones between its limbs stay as they were then.
type Ragdoll struct {
	Since float64 // its OwnTime when it fell
	Limbs [MaxLimbs]Place
}

// Place is where a bone is.
type Place struct {
	At   f32.Vec
	Turn Turn
}

// Turn is a quaternion in half the room.
type Turn struct{ X, Y, Z, W float32 }

// Narrow rounds a rotation.
func Narrow(q geom.Quat) Turn { return Turn{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)} }

// Wide returns the rotation at length 1.
func (t Turn) Wide() geom.Quat {
	return geom.Quat{X: float64(t.X), Y: float64(t.Y), Z: float64(t.Z), W: float64(t.W)}.Unit()
}

// OwnTime returns the seconds by which the agent of an id idles. No two keep the same time, and it needs no state.
func OwnTime(time float64, id uint64) float64 {
	key := random.Key(0x1d1e).With(id)
	return float64(time*key.Between(0.9, 1.1)) + key.With(1).Between(0, 1000)
}
