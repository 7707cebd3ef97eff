//go:build amd64 && !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/constrain/internal/model"
)

var best = func() set {
	if cpu.X86.HasAVX2 {
		return allAVX2
	}
	return allPlain
}()

//go:noescape
func driftAVX2(drifts []model.Drift, moved, before []state.Mote)
