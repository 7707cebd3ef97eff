//go:build amd64 && !purego

package steer

import (
	"golang.org/x/sys/cpu"

	"github.com/jostle/jostle/components"
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/systems/steer/internal/model"
)

func (c *cruise) pace(t *columns, tick *model.Tick) (going uint64) {
	if !cpu.X86.HasAVX2 {
		return pacePlain(c.trips[:c.count], t, tick)
	}
	padded := c.count
	for ; padded%4 != 0; padded++ {
		c.trips[padded] = c.trips[c.count-1]
	}
	return paceAVX2(c.trips[:padded], tick, &t.positions[0], &t.velocities[0], &t.settings[0], &t.courses[0], &t.intents[0]) >> (64 - padded)
}

// paceAVX2 takes trips by fours, and leaves the last one's bit the highest.
//
//go:noescape
func paceAVX2(trips []model.Trip, tick *model.Tick, positions, velocities *geom.Vec3, settings *components.Agent,
	courses *state.Course, intents *state.Intent) (going uint64)
