//go:build amd64 && !purego

package sand

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/systems/sand/internal/model"
)

func press(blocks []model.Block, depths []float32, s *model.Stroke) {
	if cpu.X86.HasAVX2 {
		pressAVX2(blocks, depths, s)
	} else {
		pressPlain(blocks, depths, s)
	}
}

//go:noescape
func pressAVX2(blocks []model.Block, depths []float32, s *model.Stroke)
