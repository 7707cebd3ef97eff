//go:build amd64 && !purego

package record

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/character"
)

// readEights does as readFrom for all whole eights of rows, and returns how many rows that is.
func (m *motion) readEights(b *batch, turn float64) int {
	n := len(b.Positions) &^ 7
	if n == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	placesAVX2(b.Positions[:n], &m.x[0], &m.y[0], &m.z[0], 1/millimetre)
	turnsAVX2(b.Orientations[:n], &m.turnX[0], &m.turnY[0], &m.turnZ[0], 1/turn)
	if b.Strides != nil {
		stridesAVX2(b.Strides[:n], &m.pace[0], &m.strides[0], 1/paceStep, strideShift)
	}
	return n
}

//go:noescape
func placesAVX2(rows []geom.Vec3, x, y, z *int32, steps float64)

//go:noescape
func turnsAVX2(rows []geom.Quat, x, y, z *int32, steps float64)

//go:noescape
func stridesAVX2(rows []character.Stride, pace, strides *int32, steps float32, shift uint64)
