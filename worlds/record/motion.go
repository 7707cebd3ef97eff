package record

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/backstage"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/internal/track"
)

// motion is the channels that change in most ticks, in their steps. It comes straight from a batch's columns.
type motion struct {
	state, x, y, z, turnX, turnY, turnZ, pace, strides [backstage.BareRows]int32
}

// strideShift leaves 512 steps in a stride.
const strideShift = 23

//go:generate go run ./internal/gen -out motion_amd64.s

func (m *motion) read(b *batch, turn float64) {
	n := len(b.Positions)
	for i := range m.state[:len(b.Behaviours)] {
		m.state[i] = int32(b.Behaviours[i].State)
	}
	for i := len(b.Behaviours); i < n; i++ {
		m.state[i] = -1
	}
	clear(m.pace[len(b.Strides):n])
	clear(m.strides[len(b.Strides):n])
	m.readFrom(m.readEights(b, turn), b, turn)
}

// readFrom reads the poses from a row on.
func (m *motion) readFrom(row int, b *batch, turn float64) {
	for i := row; i < len(b.Positions); i++ {
		at := b.Positions[i].Scale(1 / millimetre)
		m.x[i], m.y[i], m.z[i] = track.Round(at.X), track.Round(at.Y), track.Round(at.Z)
	}
	for i, steps := row, 1/turn; i < len(b.Orientations); i++ {
		flat := flatten(&b.Orientations[i], steps)
		m.turnX[i], m.turnY[i], m.turnZ[i] = track.Round(flat.X), track.Round(flat.Y), track.Round(flat.Z)
	}
	for i := row; i < len(b.Strides); i++ {
		// A pose changes fastest as its pace nears 0, so the root is kept.
		stride := &b.Strides[i]
		m.pace[i], m.strides[i] = track.Round(float64(f32.Sqrt(stride.Pace))/paceStep), int32(stride.Count>>strideShift)
	}
}

// widen turns what the channels of motion have put in an entity back into its own form.
func widen(e *entity) {
	e.Orientation, e.Stride.Count = unflatten(geom.Vec3{X: e.Orientation.X, Y: e.Orientation.Y, Z: e.Orientation.Z}), uint64(int32(e.Stride.Count))<<strideShift
	e.Stride.Pace *= e.Stride.Pace
}

// flatten returns a turn as a multiple of its stereographic projection, which is equally fine for every turn.
func flatten(q *geom.Quat, times float64) geom.Vec3 {
	return geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}.Scale(times / (q.W + math.Copysign(1, q.W)))
}

func unflatten(v geom.Vec3) geom.Quat {
	scale := 2 / (1 + v.Dot(v))
	return geom.Quat{X: v.X * scale, Y: v.Y * scale, Z: v.Z * scale, W: scale - 1}
}
