//go:build !amd64 || purego

package steer

import "github.com/jostle/jostle/systems/steer/internal/model"

func (c *cruise) pace(t *columns, tick *model.Tick) (going uint64) {
	return pacePlain(c.trips[:c.count], t, tick)
}
