package state

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/tetra"
)

// Softness is the soft things of a world, and their particles as the solvers share them.
type Softness struct {
	Softs  []*Soft
	Matter ecs.Component[Matter]
	Law    ecs.Component[Law]
	Motes  Motes
}

func newSoftness(store *ecs.World) Softness {
	return Softness{Matter: ecs.Register[Matter](store, "matter"), Law: ecs.Register[Law](store, "law")}
}

// Stuff is a kind of soft thing.
type Stuff uint8

const (
	Cloth Stuff = iota
	Flesh       // a solid
	Cord        // a string
	Hair
)

// Soft is a group of particles. They are numbered by their Identity.Index, copy after copy.
type Soft struct {
	*Group
	Stuff Stuff
	Shape *Shape
	First int32 // the slot in Motes of particle 0

	// These never change. They hold every copy that there is room for, side by side.
	Rest      []geom.Vec3
	Triangles [][3]int32 // of a cloth, or of a solid's surface
	Segments  [][2]int32 // of a string or hair
	Tets      [][4]int32

	Original []geom.Vec3    // the particles of one copy, where its shape is
	Display  *tetra.Display // of that one, or nil
	Spawned  bool           // its copies may be put elsewhere

	// As it is now. These are resources.
	Copies    []Copy
	Laid      []geom.Vec3  // by particle: where it would rest as its copy was put. This is just Rest, unless it is Spawned
	Particles []ecs.Entity // 0 until it is made; stale once it is despawned
	Faces     *[][3]int32  // its triangles, less those torn away and with those that have been bared
	Lines     *[][2]int32  // its segments, less those that have broken
	Wear      *uint64      // a digest of all that it has lost, which is the same only for the same Faces and Lines
}

// Copy is how one copy of a soft thing was made.
type Copy struct {
	geom.Pose // which took it from where its shape is
	// Litter is 0 if its group starts with it, and else 1 + the tick. Only those of one litter can overlap at rest.
	Litter int64
}

// CopyOf returns that of a particle.
func (s *Soft) CopyOf(index int32) *Copy { return &s.Copies[int(index)/len(s.Original)] }

// Home returns where a particle is in its shape, whichever copy it is of.
func (s *Soft) Home(index int32) geom.Vec3 { return s.Original[int(index)%len(s.Original)] }

// SoFar returns the part of a list, which holds the same for each of a thing's copies, that is of those which have been made.
func SoFar[T any](s *Soft, all []T) []T {
	return all[:len(all)/len(s.Copies)*(int(s.Made)/len(s.Original))]
}

// Present reports whether it has been made, and is switched on.
func (s *Soft) Present() bool { return s.Enabled && s.Made > 0 }

// Matter is what a particle is made of at present.
type Matter struct {
	Density         float64 // kg for each m, m² or m³
	Thickness       float64 // its radius
	Friction        float64
	VelocityDamping float64 // the rate at which its velocity decays, a second
	Collide         bool
}

// Law is how a constraint element resists, yields and breaks at present. What is not limited is infinite.
type Law struct {
	Stiffness            float64
	WeftStiffness        float64 // or components.Automatic, for the same
	CompressionStiffness float64 // likewise
	TangentStiffness     float64
	Damping              float64 // a share of critical
	RestScale            float64

	DropoffDistance                                    float64
	PlasticThreshold, PlasticRate, PlasticHardening    float64
	BreakStress, BreakDistance, BreakRatio, BreakAngle float64

	DropoffIncreasing, PreserveVolume, Linear bool
}

// Motes is scratch: every soft thing's particles by slot, through one tick.
//
// A particle is at Start + Moved. It began this substep at Start + Before, and
// the difference is its velocity, so to correct it is only to add to Moved.
type Motes struct {
	Start  []geom.Vec3
	Moved  []Mote
	Before []Mote // whose PerMass means nothing

	Radius, Friction []float32
	Collides         []bool  // false also for one that is gone, or not present
	Mate             []int32 // the lowest slot of those that are welded to it, or else its own
}

// Mote is how far a particle has moved since the tick began.
type Mote struct {
	f32.Vec
	PerMass float32 // 0 if nothing can move it
}

// At returns where a particle is.
func (m *Motes) At(slot int32) geom.Vec3 { return m.Start[slot].Add(m.Moved[slot].Wide()) }

// Step returns how far a particle has moved in this substep.
func (m *Motes) Step(slot int32) f32.Vec { return m.Moved[slot].Sub(m.Before[slot].Vec) }
