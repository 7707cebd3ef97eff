package action

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

type ragdoll struct {
	Push *doc.Node `key:"push" is:"expression" unit:"m/s" help:"A velocity that is added to its own."`
}

func (d *ragdoll) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	const fastest = 1000
	if !forAgents(n, scope) {
		return nothing
	}
	if d.Push == nil {
		return func(ctx *formula.Context) { c.Fell(ctx, geom.Vec3{}) }
	}
	push := scope.Compile(d.Push, formula.Vector).Vector
	return func(ctx *formula.Context) {
		if velocity := push(ctx); velocity.Len() <= fastest {
			c.Fell(ctx, velocity)
		} else {
			ctx.Fault(ctx, d.Push.Pos, "a ragdoll's push is over the limit of 1,000 m/s")
		}
	}
}
