package worlds

import (
	"math"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/random"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/systems/animate"
	"github.com/jostle/jostle/systems/steer"
)

// castAgents gives each group of agents its character, and each of its states a role.
func (b *builder) castAgents() {
	for i, entry := range b.file.Agents {
		g, def := b.crowds[i], entry.Value.Character
		wardrobe := scene.NewWardrobe(b.files, def, b.lone != nil)
		g.cast = &animate.Cast{FootIK: def.FootIK, MaxYaw: def.MaxLookAside * geom.Degree, MaxPitch: def.MaxLookUp * geom.Degree}
		b.castRoles(g, wardrobe)
		if g.cast.Character = wardrobe.Character(); g.cast.Character == nil {
			continue
		}
		if def.FootIK {
			wardrobe.NeedLegs(g.cast.Character, def.At("foot_ik").KeyPos, "foot_ik")
		}
		if fall := ragdollOf(g); fall != nil {
			wardrobe.NeedLegs(g.cast.Character, fall.Pos, "ragdoll")
			if len(b.file.Terrain) == 0 && b.lone == nil {
				b.report.Warnf(fall.Pos, "the scene has no terrain, so nothing will stop a ragdoll's fall")
			}
		}
		g.cast.Scale = b.stature(g, def)
		if b.animate.Add(g.Group, g.cast); b.hasRagdolls() {
			b.animate.AllowFalls(g.Group)
		}
		kind := &b.population.Kinds[g.Number]
		behave := kind.Start
		kind.Recast, kind.Start = b.animate.Recast, func(ctx *formula.Context) {
			if behave != nil {
				behave(ctx)
			}
			b.animate.Begin(ctx)
		}
	}
}

// ragdollOf returns an action by which a group's members fall, or nil.
func ragdollOf(g *group) *doc.Node {
	if g.chart != nil {
		for _, a := range g.chart.Actions() {
			if a.Node.Text == "ragdoll" || a.Node.Get("ragdoll") != nil {
				return a.Node
			}
		}
	}
	return nil
}

func (b *builder) hasRagdolls() bool {
	return slices.ContainsFunc(b.crowds, func(g *group) bool { return ragdollOf(g) != nil })
}

// castRoles works out each state's from its group's and its parents'.
func (b *builder) castRoles(g *group, wardrobe *scene.Wardrobe) {
	amend := func(role animate.Role, def *doc.Node, inState bool) animate.Role {
		scope := g.scope
		if inState {
			scope = g.inner
		}
		if clip := def.Get("clip"); clip != nil {
			role.Cue = compileCue(clip, wardrobe, scope)
		}
		if target := def.Get("look_at"); target != nil {
			role.LookAt = steer.Target(target, scope)
			wardrobe.NeedHead(target.KeyPos)
		}
		g.cast.Backs = g.cast.Backs || def.Get("face") != nil
		return role
	}
	usual := amend(animate.Role{}, g.def.Node, false)
	if g.chart == nil {
		g.cast.Roles = []animate.Role{usual}
		return
	}
	for _, s := range g.chart.States {
		role := usual
		if s.Parent != nil {
			role = g.cast.Roles[s.Parent.Number]
		}
		g.cast.Roles = append(g.cast.Roles, amend(role, s.Settings, true))
	}
}

var stature = random.Named("stature")

// stature returns the scale of each member's figure.
func (b *builder) stature(g *group, def scene.Character) func(*formula.Context) float64 {
	w, own := b.world, g.cast.Character.Figure.Height
	switch {
	case def.Height != nil:
		height := within(def.Height, 0.001, 10_000, g.scope)
		return func(ctx *formula.Context) float64 { return height(ctx) / own }
	case def.File != nil:
		return func(*formula.Context) float64 { return 1 }
	}
	// People of any usual radius are of a usual height. It goes by id, and so lasts through a join.
	const slimmest, stoutest, mean, spread = 0.15, 0.3, 1.72, 0.075
	return func(ctx *formula.Context) float64 {
		radius, lot := w.Agent.At(ctx.Table, ctx.Row).Radius, w.Seed.For(stature).With(w.Identity.At(ctx.Table, ctx.Row).ID)
		height := mean + float64(spread*math.Sqrt(6)*(lot.Unit()-lot.With(1).Unit()))
		return height / own * radius / geom.Clamp(radius, slimmest, stoutest)
	}
}
