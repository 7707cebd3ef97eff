package steer

import (
	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/state"
)

// Hosted compiles a force of the host's, which gives an acceleration, or false if it has nothing to do.
type Hosted = func(*doc.Node, state.Scope) func(*formula.Context) (geom.Vec3, bool)

// hosted is an entry that names one.
type hosted struct {
	compiler Hosted
	weighted
}

// decode reads an entry, whether it is the host's or built in.
func (s *System) decode(n *doc.Node, scope state.Scope) (def definition, keys *doc.Node, ok bool) {
	if keys = n.Chosen(); keys != nil && s.Hosted[keys.Key] != nil {
		weight := keys.Get("weight")
		if weight == nil {
			weight = keys.Stand("weight", "1")
		}
		return hosted{s.Hosted[keys.Key], weighted{weight}}, keys, true
	}
	entry, ok := doc.Decode[Entry](scope.Report, n)
	if !ok {
		return nil, nil, false
	}
	return entry.Chosen.(definition), entry.Node, true
}

func (d hosted) compile(c *compiler) force {
	acceleration := d.compiler(c.entry, c.Scope)
	return func(a *agent) (geom.Vec2, bool) {
		if by, active := acceleration(a.ctx); active {
			return a.accelerate(a.flat(by))
		}
		return idle()
	}
}
