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

// takeTurn reads a tetrahedron's rotation from its lane. One that is gone has zeros.
func (f *family) takeTurn(i int32) {
	if f.turns[i] = (turn{}); f.alive[i] {
		rows, lane := f.store.Rows(f.outlets[i].lane, model.Tet.Turn(0))
		f.turns[i] = turn{f32.Vec{X: rows[0][lane], Y: rows[1][lane], Z: rows[2][lane]}, rows[3][lane]}
	}
}

// frame returns a particle's orientation: a hair's own, or the mean of its tetrahedra's.
func (t *Thing) frame(index int32) geom.Quat {
	if t.bend != nil {
		return t.s.frames[t.First+index]
	}
	f, sum := t.families[0], turn{}
	for _, i := range f.at.At(index) {
		// A quaternion and its negative are one rotation.
		if q := f.turns[i]; q.Dot(sum.Vec)+float32(q.W*sum.W) < 0 {
			sum = turn{sum.Sub(q.Vec), sum.W - q.W}
		} else {
			sum = turn{sum.Add(q.Vec), sum.W + q.W}
		}
	}
	if sum == (turn{}) {
		return geom.Quat{W: 1}
	}
	return sum.wide().Unit()
}
