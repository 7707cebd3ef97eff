package worlds

import (
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/steer"
)

// manner is all that a group or a state says of how its members move and look.
type manner struct {
	plan      steer.Plan
	overrides trait.Overrides
	tint      scene.Tint
}

// planGroups gives the systems each state's manner.
func (b *builder) planGroups() {
	for _, g := range b.groups {
		var plans []steer.Plan
		var overrides []trait.Overrides
		manners := b.manners(g)
		if g.Has(b.world.Body.ID()) {
			b.addForces(g, manners)
		}
		if g.Has(b.world.Matter.ID()) {
			b.addSoftForces(g, manners)
		}
		for _, m := range manners {
			plans, overrides, g.tints = append(plans, m.plan), append(overrides, m.overrides), append(g.tints, m.tint)
		}
		b.steer.Add(g.Group, plans)
		g.kind.settings.Follow(g.Group, overrides)
	}
}

// manners works out each state's from its group's and its parents'. A group with no states has one.
func (b *builder) manners(g *group) (all []manner) {
	usual := b.amend(manner{}, g, g.def.Node, g.scope)
	if g.force != nil && (g.def.Node.Get("force") != nil || g.force.Configured()) {
		usual.plan.Force = g.force.Read
	}
	if g.chart == nil {
		return []manner{usual}
	}
	for _, s := range g.chart.States {
		m := usual
		if s.Parent != nil {
			m = all[s.Parent.Number]
		}
		m = b.amend(m, g, s.Settings, g.inner)
		m.overrides = g.kind.settings.Override(m.overrides, s.Settings, g.inner)
		if force := g.kind.get(s.Settings, "force"); force != nil {
			m.plan.Force = g.inner.Compile(force, formula.Vector).Vector
		}
		all = append(all, m)
	}
	return all
}

// amend returns a manner with the keys of a group or state that work alike in both.
func (b *builder) amend(m manner, g *group, def *doc.Node, scope state.Scope) manner {
	m.plan = b.steer.Extend(m.plan, g.kind.get(def, "steer").Each(), scope)
	if face := g.kind.get(def, "face"); face != nil {
		m.plan.Face = steer.Target(face, scope)
	}
	if color := def.Get("color"); color != nil && (g.look != 0 || g.Has(b.world.Law.ID())) {
		m.tint = scene.CompileTint(color, scope)
	}
	return m
}
