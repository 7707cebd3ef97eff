package worlds

import (
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/fsm"
	"github.com/jostle/jostle/internal/diag"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/scene"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
	"github.com/jostle/jostle/internal/trait"
	"github.com/jostle/jostle/systems/animate"
)

// groupKeys is the keys that every group has.
type groupKeys struct {
	doc.Origin
	Behaviour *doc.Node            `key:"behaviour" is:"behaviour" help:"A behaviour file, or a behaviour written in place."`
	Vars      doc.Named[*doc.Node] `key:"vars,live" is:"expression" help:"Each member's variables, with their first values. They win over its behaviour's."`
	Enabled   bool                 `key:"enabled,live" default:"true" help:"While it is not, none are made, and those that exist stand frozen and unseen by others."`
}

type spawnKey struct {
	Spawn *spawn.Definition `key:"spawn" otherwise:"none; but one body, where its shape is" help:"Where and how many to make."`
}

// A state may have the keys that follow, where its group may.

type colorKey struct {
	Color *doc.Node `key:"color" is:"tint" otherwise:"one for each state" help:"A colour, an expression for one, or a ramp that shows a number."`
}

type steerKey struct {
	Steer []*doc.Node `key:"steer" is:"steering" help:"Steering forces. A state's are added to its parent's and its group's."`
}

type forceKey struct {
	Force *doc.Node `key:"force,live" is:"expression" unit:"m/s²" help:"An acceleration, read every tick. It is added outside the mean of any steering."`
}

// kind is what the groups of one section of a scene have in common.
type kind struct {
	section  string
	settings trait.Kind
	keys     []string                      // that its states may have
	check    func(*diag.Report, *doc.Node) // those of one state
}

func kindOf[StateKeys any](section string, settings trait.Kind) kind {
	return kind{section, settings, doc.KeysOf[StateKeys](), func(report *diag.Report, n *doc.Node) { doc.Decode[StateKeys](report, n) }}
}

// get returns a key of a group or state, if this kind has it.
func (k *kind) get(def *doc.Node, key string) *doc.Node {
	if !slices.Contains(k.keys, key) {
		return nil
	}
	return def.Get(key)
}

// group is a group with what the scene says of it.
type group struct {
	*state.Group
	kind   kind
	def    groupKeys
	spawn  *spawn.Definition
	points []geom.Vec3 // where its members are, if it makes them itself
	look   Look
	scope  state.Scope // of the expressions in the scene
	traits *trait.Set
	force  *trait.Field // or nil
	wind   wind         // of bodies and soft things

	cast   *animate.Cast // of agents
	motion state.Motion  // of bodies

	chart   *fsm.Chart // or nil
	machine *fsm.Machine
	inner   state.Scope          // of the expressions in its behaviour
	terms   map[*doc.Node][]term // of the conditions that have been explained
	tints   []scene.Tint         // by state, or one if it has none
	dyes    []dye                // by particle, if its elements or ties have colours
}

func (g *group) path(keys string) string { return g.kind.section + "." + g.Name + "." + keys }

// declare adds a group with its states, but nothing that needs an expression.
func (b *builder) declare(n *doc.Node, of kind, def groupKeys, spawns *spawn.Definition) *group {
	name := n.Key
	if !b.claim(n) { // it is still built, for its other errors
		name += " under " + of.section
	}
	g := &group{Group: b.world.AddGroup(name, n.KeyPos), kind: of, def: def, spawn: spawns, scope: b.scope}
	if b.lone != nil && g.Name == "it" {
		g.Name, g.def.Behaviour = "this behaviour's group", b.lone
	}
	g.Enabled, g.Realm, g.scope.Groups = def.Enabled, of.section, []*state.Group{g.Group}
	g.inner = g.scope
	if g.def.Behaviour != nil {
		b.declareBehaviour(g)
	}
	g.traits = trait.NewSet(g.scope)
	b.groups, b.population.Kinds = append(b.groups, g), append(b.population.Kinds, spawn.Kind{Traits: g.traits})
	b.addSwitch(g.path("enabled"), &g.Enabled, func() { b.freeze(g) })
	return g
}

// freeze stops a group that has been switched off. Bodies keep their momentum for when they are back.
func (b *builder) freeze(g *group) {
	if w := b.world; !g.Enabled && !g.Has(w.Body.ID()) {
		for _, t := range g.Members.Tables() {
			clear(w.Velocity.Column(t))
		}
	}
}

func (b *builder) declareBehaviour(g *group) {
	g.Require(b.world.Behaviour.ID())
	if n := b.behaviour(g.def.Behaviour); n != nil {
		g.chart = fsm.Parse(b.report, n)
	}
	if g.chart == nil {
		g.Uncertain = true
		return
	}
	g.States = g.chart.Names()
	for _, s := range g.chart.States {
		if s.Settings != nil {
			g.kind.check(b.report, s.Settings)
		}
		if s.Leaf() {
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
			b.knobs[g.path("vars."+v.Name)] = g.traits.Variable(v.Name)
		}
		for _, t := range g.kind.settings.AddTo(g.traits, g.def.Node) {
			b.knobs[g.path(t.Name)] = t
		}
	}
}

func (b *builder) compileGroups() {
	for _, g := range b.groups {
		g.traits.Compile()
		if slices.Contains(g.kind.keys, "force") {
			g.force = trait.NewField(g.scope, g.path("force"), g.def.Node.Get("force"))
			b.knobs[g.path("force")] = g.force
		}
		if g.Has(b.world.Body.ID()) || g.Has(b.world.Matter.ID()) {
			b.addWind(g)
		}
		if g.spawn != nil {
			b.compileSpawn(g)
		} else if g.points != nil {
			b.firsts = append(b.firsts, b.population.AtPoints(g.Group, g.points).OrderFirst)
		}
		if g.chart != nil {
			b.checkNeeds(g)
			g.machine = g.chart.Compile(g.inner, b.actions)
			b.population.Kinds[g.Number].Start = g.machine.Start
			b.behave.Add(g.Group, g.machine)
		}
	}
}

func (b *builder) compileSpawn(g *group) {
	recipe := b.population.Compile(*g.spawn, g.Group, b.actions.Tables[g.spawn.Points], b.scope)
	b.firsts = append(b.firsts, recipe.OrderFirst)
	if rate := recipe.Rate; rate != nil {
		b.addKnob(g.path("spawn.rate"), &state.Variable{
			Read:  formula.OfNumber(func(*formula.Context) float64 { return *rate }),
			Write: func(_ *formula.Context, v formula.Value) { *rate = min(v.Number(), state.MaxEntities) },
		})
	}
}

func (b *builder) checkNeeds(g *group) {
	for _, need := range g.chart.File.Needs {
		name := need.Text
		_, isName := g.scope.Name(name, need.Pos)
		_, isFunction := g.scope.Function(name)
		if isName || isFunction || b.hosts(name) || name == "" || slices.Contains(g.chart.Events, name) {
			continue
		}
		hint := b.report.Suggest(name, g.scope.Names())
		b.report.Errorf(need.Pos, "the behaviour of %s needs %q, which the scene does not have%s", g.Name, name, hint)
		g.inner.Assumed = append(g.inner.Assumed, name) // once is enough to say so
	}
}
