//go:build amd64 && !purego

package near

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/internal/near/internal/model"
)

var wide = cpu.X86.HasAVX2

//go:noescape
func measure(fours []model.Four, s *model.Search)
