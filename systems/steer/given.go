package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
)

type push struct {
	Value *doc.Node `key:"value,required,short" is:"expression" unit:"m/s²" help:"A vector."`
	weighted
}

func (d *push) compile(c *compiler) force {
	value := c.Compile(d.Value, formula.Vector).Vector
	return func(a *agent) (geom.Vec2, bool) { return a.accelerate(a.flat(value(a.ctx))) }
}

type drive struct {
	Value *doc.Node `key:"value,required,short" is:"expression" unit:"m/s" help:"A vector."`
	weighted
}

func (d *drive) compile(c *compiler) force {
	value := c.Compile(d.Value, formula.Vector).Vector
	return func(a *agent) (geom.Vec2, bool) { return a.flat(value(a.ctx)), true }
}
