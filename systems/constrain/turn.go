package constrain

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/f32"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

// turn is a quaternion as the kernels have it.
type turn struct {
	f32.Vec
	W float32
}

func (q turn) wide() geom.Quat {
	return geom.Quat{X: float64(q.X), Y: float64(q.Y), Z: float64(q.Z), W: float64(q.W)}
}

// readTurns reads a part of the tetrahedra's rotations from their lanes. One that is gone has zeros.
func (f *family) readTurns(_, part int) {
	first, end := elementsPerPart.Span(part, len(f.elements))
	turns, alive, store := f.turns[first:end], f.alive[first:end], f.store
	for i, out := range f.outlets[first:end] {
		rows, lane := store.Rows(out.seat, model.Tet.Turn(0))
		if turns[i] = (turn{}); alive[i] {
			q := (*[4]model.Row)(rows)
			turns[i] = turn{f32.Vec{X: q[0][lane], Y: q[1][lane], Z: q[2][lane]}, q[3][lane]}
		}
	}
}

// frame returns a particle's orientation: a hair's own, or the mean of its tetrahedra's.
func (t *Thing) frame(index int32) geom.Quat {
	if t.bend != nil {
		return t.s.frames[t.First+index]
	}
	f := t.families[0]
	var x, y, z, w float32 // apart, so that they stay in registers
	for _, i := range f.at.At(index) {
		// A quaternion and its negative are one rotation.
		if q := &f.turns[i]; float32(q.X*x)+float32(q.Y*y)+float32(q.Z*z)+float32(q.W*w) < 0 {
			x, y, z, w = x-q.X, y-q.Y, z-q.Z, w-q.W
		} else {
			x, y, z, w = x+q.X, y+q.Y, z+q.Z, w+q.W
		}
	}
	if sum := (turn{f32.Vec{X: x, Y: y, Z: z}, w}); sum != (turn{}) {
		return sum.wide().Unit()
	}
	return geom.Quat{W: 1}
}
