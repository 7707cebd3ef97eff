// Package model is the memory that the kernels work on, which their generator must know too.
package model

import (
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/state"
)

// Width is how many lanes a batch has. No two of them share a particle.
// They fill two registers, so that one half has work while the other waits for a root or a quotient.
const Width = 16

// Row is a number for each lane of a batch.
type Row [Width]float32

// Corner is a particle for each lane, as its slot times MoteSize.
//
// A spare lane has the corners of lane 0 and no stiffness.
type Corner [Width]uint32

// MoteSize is the size of a state.Mote, in bytes.
const MoteSize = 16

// Work is a run of batches, which a kernel takes in order.
type Work struct {
	Count         int
	Corners       []Corner
	Rows          []Row
	Laws          []Row // LawRows for each side; only the full kernels read them
	Moved, Before []state.Mote
}

// Layout is what each batch of a kind of element holds.
type Layout struct {
	Corners, Rests, Turns int // of one element

	// Fetching particles costs as much as solving a span. So a lane may hold several Sides, which
	// are elements among the same few Particles. A batch has the rows of each side in turn.
	Sides, Particles int
}

// The layouts, and what their rest rows are. Those of a triangle or tetrahedron
// end with one for each corner: the least ease that it has for each unit of PerMass.
var (
	Span     = Layout{Corners: 2, Rests: 1, Sides: 3, Particles: 3}            // the length. Each side joins a particle to the next
	Tether   = Layout{Corners: 2, Rests: 1, Sides: 2, Particles: 3}            // the length. Each side joins a particle to the last
	Hinge    = Layout{Corners: 4, Rests: 2, Sides: 1, Particles: 4}            // the cosine and sine of the angle
	Triangle = Layout{Corners: 3, Rests: 6, Sides: 1, Particles: 3}            // the upper triangle of the inverse of its flat edges
	Tet      = Layout{Corners: 4, Rests: 16, Turns: 4, Sides: 1, Particles: 4} // the inverse of its edges by rows, and then these:
)

const (
	PerVolume       = 9 + iota // 1 over the determinant of its edges
	VolumeStiffness            // as Stiffness
	Stiffening                 // 1, or 0 for the linear model
)

// The first rows of every side.
const (
	Stiffness = iota // times the square of a substep
	Load             // the sum of its force over the tick's substeps, times the same
	firstEdge
)

// Edge returns the first of the three rows that go from corner 0 to another, as the tick began.
// With only movements to gather, a kernel is as exact far from the origin as near it.
func (Layout) Edge(corner int) int { return firstEdge + 3*(corner-1) }

// Rest returns a row of the rest shape.
func (l Layout) Rest(i int) int { return l.Edge(l.Corners) + i }

// Turn returns a row of the rotation, as a quaternion.
func (l Layout) Turn(i int) int { return l.Rest(l.Rests) + i }

// Rows returns how many a side has.
func (l Layout) Rows() int { return l.Turn(l.Turns) }

// The rows of a law that is more than a plain spring.
const (
	Compression = iota // the stiffness when it is squeezed
	Damping            // twice its share of critical
	Fade               // the share of its stiffness that it has at rest,
	FadeSlope          // and gains with each unit of strain
	LawRows
)

// Rests is the numbers of one lane's rest rows.
type Rests = [16]float64

// Rigid is the stiffness of what does not give.
const Rigid = 1e18

// Drift is what a substep does to a particle that nothing holds: each step is the last times Keep, plus Gain.
type Drift struct {
	Gain f32.Vec
	Keep float32
}
