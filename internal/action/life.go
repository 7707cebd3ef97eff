package action

import (
	"cmp"

	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
)

type create struct {
	Group *doc.Node `key:"group,required,short" is:"name" help:"The group to make them in."`
	spawn.Definition
}

func (d *create) compile(c *Compiler, _ *doc.Node, scope state.Scope) Action {
	g := groupNamed(d.Group, scope)
	if g == nil {
		// It may be one that a lone behaviour needs, and the rest can still be checked.
		for _, n := range []*doc.Node{d.Count, d.In, d.At} {
			if n != nil {
				scope.Compile(n, formula.Any)
			}
		}
		return nothing
	}
	return c.Population.Compile(d.Definition, g, c.Tables[d.Points], scope).Order
}

type despawn struct{}

func (*despawn) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	return c.leave(n, nil, scope)
}

type join struct {
	Group *doc.Node `key:"group,required,short" is:"name" help:"The group whose settings and behaviour it takes."`
}

func (d *join) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	g := groupNamed(d.Group, scope)
	for _, from := range scope.Groups {
		switch {
		case g == nil || g.Realm == from.Realm || g.Realm == from.Escape:
		case g.Rooted != "" || from.Rooted != "" && from.Escape == "":
			scope.Report.Errorf(d.Group.Pos, "%s cannot join %s: %s", from.Name, g.Name, cmp.Or(g.Rooted, from.Rooted))
		default:
			scope.Report.Errorf(d.Group.Pos, "%s are %s, so cannot join %s, which are %s", from.Name, from.Realm, g.Name, g.Realm)
		}
	}
	return c.leave(n, g, scope)
}

type activate struct{}

func (*activate) compile(_ *Compiler, n *doc.Node, scope state.Scope) Action {
	if len(scope.Groups) == 0 || scope.Groups[0].Activate == nil {
		scope.Report.Errorf(n.KeyPos, `activate is for the fragments of a body that has "fracture"`)
		return nothing
	}
	return scope.Groups[0].Activate
}

type snap struct{}

func (*snap) compile(c *Compiler, n *doc.Node, scope state.Scope) Action {
	if len(scope.Groups) == 0 || !scope.Groups[0].Has(scope.World.Law.ID()) {
		scope.Report.Errorf(n.KeyPos, "break is for a constraint, or the stretch or bend of a soft thing")
		return nothing
	}
	population := c.Population
	return func(ctx *formula.Context) {
		population.Report(state.Broke, state.Self(ctx))
		population.Leave(state.Self(ctx), nil)
	}
}

func (c *Compiler) leave(n *doc.Node, joins *state.Group, scope state.Scope) Action {
	if len(scope.Groups) == 0 {
		scope.Report.Errorf(n.KeyPos, "%s is something that an entity does, so it belongs in a behaviour", n.Key)
	}
	population := c.Population
	return func(ctx *formula.Context) { population.Leave(state.Self(ctx), joins) }
}
