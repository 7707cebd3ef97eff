package worlds

import (
	"slices"

	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/steer"
)

// agentFile is the keys of a group of agents.
type agentFile struct {
	doc.Origin
	Spawn     *spawn.Definition    `key:"spawn" help:"Where and how many to make. Without it, the group starts empty."`
	Behaviour *doc.Node            `key:"behaviour" is:"behaviour" help:"A behaviour file, or a behaviour written in place."`
	Vars      doc.Named[*doc.Node] `key:"vars" is:"expression" help:"Each member's variables, with their first values. They win over its behaviour's."`
	Enabled   bool                 `key:"enabled" default:"true" help:"While it is not, none are made, and those that exist stand frozen and unseen by others."`
	agentSettings
}

// agentSettings is the keys that a state may have too.
type agentSettings struct {
	trait.Agent
	Steer []*doc.Node `key:"steer" is:"steering" help:"Steering forces. A state's are added to its parent's and its group's."`
	Face  *doc.Node   `key:"face" is:"expression" help:"A target to face. By default it faces the way that it moves."`
	Force *doc.Node   `key:"force" is:"expression" help:"An acceleration that is added outside the mean of the steering."`
	Color *doc.Node   `key:"color" is:"tint" help:"A colour, or {by, range} to show a number. By default each state has its own."`
}

// group is a group with what the scene says of it.
type group struct {
	*state.Group
	def    agentFile
	scope  state.Scope // of the expressions in the scene
	traits *trait.Set
	force  *trait.Field

	chart   *fsm.Chart // or nil
	machine *fsm.Machine
	inner   state.Scope     // of the expressions in its behaviour
	states  []agentSettings // by number
	tints   []scene.Tint    // by state, or one if it has none
}

func (b *builder) declareAgents() {
	w := b.world
	if b.lone != nil {
		b.file.Agents = doc.Named[agentFile]{{Name: "this behaviour", Node: b.lone, Value: agentFile{Behaviour: b.lone}}}
	}
	for _, entry := range b.file.Agents {
		b.claim(entry.Node)
		g := &group{Group: w.AddGroup(entry.Name, entry.Node.KeyPos), def: entry.Value}
		g.Enabled, g.scope = g.def.Enabled, b.scope
		g.Require(w.Agent.ID(), w.Course.ID())
		g.scope.Groups = []*state.Group{g.Group}
		if g.inner = g.scope; g.def.Behaviour != nil {
			b.declareBehaviour(g)
		}
		g.traits = trait.NewSet(g.scope)
		b.groups, w.Agents.Groups = append(b.groups, g), append(w.Agents.Groups, g.Group)
		b.population.Kinds = append(b.population.Kinds, spawn.Kind{Traits: g.traits})
		b.addSwitch("agents."+g.Name+".enabled", &g.Enabled, func() {})
	}
}

func (b *builder) declareBehaviour(g *group) {
	if n := b.behaviour(g.def.Behaviour); n != nil {
		g.chart = fsm.Parse(b.report, n)
	}
	if g.Require(b.world.Behaviour.ID()); g.chart == nil {
		return
	}
	g.States = g.chart.Names()
	for _, s := range g.chart.States {
		var settings agentSettings
		if s.Settings != nil {
			settings, _ = doc.Decode[agentSettings](b.report, s.Settings)
		}
		if g.states = append(g.states, settings); s.Leaf() {
			g.Leaves = append(g.Leaves, s.Name)
		}
	}
	if b.lone != nil {
		for _, need := range g.chart.File.Needs {
			g.scope.Assumed = append(g.scope.Assumed, need.Text)
		}
	}
	g.inner = g.scope
	g.inner.Triggers = g.chart.File.Node.Get("triggers")
}

func (b *builder) declareTraits() {
	for _, g := range b.groups {
		vars := g.def.Vars
		if g.chart != nil {
			vars = slices.Concat(vars, g.chart.File.Vars)
		}
		for _, entry := range vars {
			g.traits.Define(entry.Name, entry.Node)
		}
		for _, v := range g.Variables {
			b.knobs["agents."+g.Name+".vars."+v.Name] = g.traits.Variable(v.Name)
		}
		for _, t := range g.traits.AddAgent(g.def.Agent) {
			b.knobs["agents."+g.Name+"."+t.Name] = t
		}
	}
}

func (b *builder) compileAgents() {
	for _, g := range b.groups {
		path := "agents." + g.Name
		g.traits.Compile()
		g.force = trait.NewField(g.scope, path+".force", g.def.Force)
		b.knobs[path+".force"] = g.force
		if def := g.def.Spawn; def != nil {
			recipe := b.population.Compile(*def, g.Group, b.actions.Tables[def.Points], b.scope)
			if b.firsts = append(b.firsts, recipe.OrderFirst); recipe.Rate != nil {
				b.addKnob(path+".spawn.rate", &state.Variable{
					Read:  formula.OfNumber(func(*formula.Context) float64 { return *recipe.Rate }),
					Write: func(_ *formula.Context, v formula.Value) { *recipe.Rate = min(v.Number(), state.MaxEntities) },
				})
			}
		}
		if g.chart != nil {
			b.checkNeeds(g)
			g.machine = g.chart.Compile(g.inner, b.actions)
			b.population.Kinds[g.Number].Start = g.machine.Start
			b.behave.Add(g.Group, g.machine)
		}
	}
}

func (b *builder) checkNeeds(g *group) {
	for _, need := range g.chart.File.Needs {
		_, isName := g.scope.Name(need.Text, need.Pos)
		if _, isFunction := g.scope.Function(need.Text); !isName && !isFunction && !slices.Contains(g.chart.Events, need.Text) && need.Text != "" {
			b.report.Errorf(need.Pos, "the behaviour of %s needs %q, which the scene does not have%s", g.Name, need.Text, b.report.Suggest(need.Text, g.scope.Names()))
			g.inner.Assumed = append(g.inner.Assumed, need.Text) // once is enough to say so
		}
	}
}

// manner is all that a group or a state says of how its agents move and look.
type manner struct {
	plan      steer.Plan
	overrides trait.Overrides
	tint      scene.Tint
}

// with returns a manner amended by some settings, but for those of trait.Agent.
func (b *builder) with(m manner, def agentSettings, scope state.Scope) manner {
	m.plan = b.steer.Extend(m.plan, def.Steer, scope)
	if def.Face != nil {
		m.plan.Face = steer.Target(def.Face, scope)
	}
	if def.Color != nil {
		m.tint = scene.CompileTint(def.Color, scope)
	}
	return m
}

// planAgents works out each state's manner from its group's and its parents'.
func (b *builder) planAgents() {
	for _, g := range b.groups {
		usual := b.with(manner{}, g.def.agentSettings, g.scope)
		if g.def.Force != nil || g.force.Configured() {
			usual.plan.Force = g.force.Read
		}
		manners := []manner{usual}
		if g.chart != nil {
			manners = nil
			for i, s := range g.chart.States {
				m, def := usual, g.states[i]
				if s.Parent != nil {
					m = manners[s.Parent.Number]
				}
				m = b.with(m, def, g.inner)
				if m.overrides = m.overrides.With(def.Agent, g.inner); def.Force != nil {
					m.plan.Force = g.inner.Compile(def.Force, formula.Vector).Vector
				}
				manners = append(manners, m)
			}
		}
		var plans []steer.Plan
		var overrides []trait.Overrides
		for _, m := range manners {
			plans, overrides, g.tints = append(plans, m.plan), append(overrides, m.overrides), append(g.tints, m.tint)
		}
		b.steer.Add(g.Group, plans)
		b.settings.Add(g.Group, overrides)
	}
}
