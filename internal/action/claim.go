package action

import (
	"slices"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/place"
	"github.com/jostle/jostle/internal/state"
)

type claim struct {
	Place []*doc.Node `key:"place,required,short" is:"name" help:"A place, or several of which to take that with the shortest wait."`
}

func (d *claim) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	if !forAgents(n, scope) {
		return nothing
	}
	if len(d.Place) == 0 {
		scope.Report.Errorf(n.KeyPos, "claim needs the name of a place")
	}
	places, among := c.Places, []*place.Place(nil)
	for _, item := range d.Place {
		name, ok := doc.Decode[string](scope.Report, item)
		if p := places.Find(name); p != nil {
			among = append(among, p)
		} else if ok && !slices.Contains(scope.Assumed, name) {
			scope.Report.Errorf(item.Pos, "unknown place %q%s", name, scope.Report.Suggest(name, append(places.Names(), scope.Assumed...)))
		}
	}
	if among == nil {
		return nothing
	}
	places.Admit(scope.Groups[0])
	return func(ctx *formula.Context) { places.Claim(ctx, among) }
}

type release struct{}

func (*release) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	forAgents(n, scope)
	return c.Places.Release
}

// forAgents reports an action that stands anywhere but in the behaviour of agents.
func forAgents(n *doc.Node, scope state.Scope) bool {
	ok := len(scope.Groups) > 0 && scope.Groups[0].Has(scope.World.Agent.ID())
	if !ok {
		scope.Report.Errorf(n.KeyPos, "%s is something that an agent does, so it belongs in the behaviour of agents", n.Key)
	}
	return ok
}
