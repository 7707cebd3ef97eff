//go:build !amd64 || purego

package terrain

import (
	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
)

func (t *turner) face(orientations []geom.Quat, intents []state.Intent, velocities []geom.Vec3, agents []components.Agent) {
	t.facePlain(orientations, intents, velocities, agents)
}
