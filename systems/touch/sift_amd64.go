//go:build amd64 && !purego

package touch

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/systems/touch/internal/model"
)

func sift(blocks []model.Block, query *model.Query) uint64 {
	if cpu.X86.HasAVX2 {
		return siftAVX2(blocks, query)
	}
	return siftPlain(blocks, query)
}

//go:noescape
func siftAVX2(blocks []model.Block, query *model.Query) uint64
