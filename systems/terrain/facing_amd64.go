//go:build amd64 && !purego

package terrain

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

func (t *turner) face(orientations []geom.Quat, intents []state.Intent, velocities []geom.Vec3, agents []components.Agent) {
	done := 0
	if cpu.X86.HasAVX2 {
		t.allow(agents[0].MaxTurnRate)
		done = faceAVX2(orientations, &intents[0], &velocities[0], &agents[0], t.rate, t.tangent)
	}
	if done < len(orientations) {
		t.facePlain(orientations[done:], intents[done:], velocities[done:], agents[done:])
	}
}

// faceAVX2 turns agents by fours, for as long as all have one rate.
//
//go:noescape
func faceAVX2(orientations []geom.Quat, intents *state.Intent, velocities *geom.Vec3, agents *components.Agent, rate, tangent float64) (done int)
