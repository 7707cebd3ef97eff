//go:build amd64 && !purego

package rigid

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/systems/rigid/internal/model"
)

func kernels() (warm, solve, advance kernel) {
	if cpu.X86.HasAVX2 {
		return warmAVX2, solveAVX2, advanceAVX2
	}
	return warmPlain, solvePlain, advancePlain
}

//go:noescape
func warmAVX2(batches []model.Batch, motions []model.Motion, pass *model.Pass)

//go:noescape
func solveAVX2(batches []model.Batch, motions []model.Motion, pass *model.Pass)

//go:noescape
func advanceAVX2(batches []model.Batch, motions []model.Motion, pass *model.Pass)
