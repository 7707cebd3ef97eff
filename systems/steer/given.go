package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

type push struct {
	Value *doc.Node `key:"value,required,short" is:"expression" help:"A vector, in m/s²."`
	weighted
}

func (d *push) compile(c *compiler) force {
	value := c.Compile(d.Value, formula.Vector).Vector
	return func(a *agent) (geom.Vec2, bool) { return a.accelerate(a.flat(value(a.ctx))) }
}

type drive struct {
	Value *doc.Node `key:"value,required,short" is:"expression" help:"A vector, in m/s."`
	weighted
}

func (d *drive) compile(c *compiler) force {
	value := c.Compile(d.Value, formula.Vector).Vector
	return func(a *agent) (geom.Vec2, bool) { return a.flat(value(a.ctx)), true }
}
