// Package action compiles what behaviours and the timeline do: set, send, spawn, claim and the rest.
package action

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/internal/doc"
	"github.com/jostle/jostle/internal/formula"
	"github.com/jostle/jostle/internal/place"
	"github.com/jostle/jostle/internal/spawn"
	"github.com/jostle/jostle/internal/state"
)

// Definition is one action. A new one is a line here and a type with a compile method.
type Definition struct {
	doc.Choice
	Set      *set      `key:"set" help:"Set variables, as {NAME: EXPRESSION}, in the order given."`
	Send     *send     `key:"send" help:"Send an event, which is heard in the next tick."`
	Spawn    *create   `key:"spawn" help:"Make entities."`
	Despawn  *despawn  `key:"despawn" help:"Remove this entity."`
	Join     *join     `key:"join" help:"Move to another group, keeping id and position."`
	Ragdoll  *ragdoll  `key:"ragdoll" help:"Make this agent jointed bodies, which fall."`
	Claim    *claim    `key:"claim" help:"Take a free slot of a place, or join its queue."`
	Release  *release  `key:"release" help:"Give up its slot, or leave the queue."`
	Activate *activate `key:"activate" help:"Free this fragment from its chunk."`
	Break    *snap     `key:"break" help:"Remove this constraint element, as if it had given way."`
}

// Action is a compiled action.
type Action = func(*formula.Context)

type definition interface {
	compile(c *Compiler, n *doc.Node, scope state.Scope) Action
}

// Compiler compiles the actions of one world.
type Compiler struct {
	Population *spawn.Population
	Places     *place.Places
	// Fell makes an agent a ragdoll, with a velocity added to its own.
	Fell func(*formula.Context, geom.Vec3)
	// Tables is the CSV file of each "points" that names one.
	Tables map[*doc.Node]*spawn.Table
	// Hosted compiles each of the host's actions, by name.
	Hosted map[string]func(*doc.Node, state.Scope) Action
	// Sent is the events that the surveyed actions send.
	Sent []string

	enclosures map[string][]*enclosure // by the value's name
}

func nothing(*formula.Context) {}

// Action compiles an action.
func (c *Compiler) Action(n *doc.Node, scope state.Scope) Action {
	if keys := n.Chosen(); keys != nil && c.Hosted[keys.Key] != nil {
		return c.Hosted[keys.Key](keys, scope)
	}
	if assumed(scope, n.Text) || len(n.Items) == 1 && assumed(scope, n.Items[0].Key) {
		return nothing
	}
	def, ok := doc.Decode[Definition](scope.Report, n)
	if !ok {
		return nothing
	}
	return def.Chosen.(definition).compile(c, def.Node, scope)
}

// assumed reports whether a name is one that a lone behaviour needs, and not an action of ours.
func assumed(scope state.Scope, name string) bool {
	return slices.Contains(scope.Assumed, name) && !slices.Contains(doc.KeysOf[Definition](), name)
}

type set struct {
	Values *doc.Node `key:",rest" is:"assignments"`
}

func (d *set) compile(_ *Compiler, n *doc.Node, scope state.Scope) Action {
	type assignment struct {
		variable *state.Variable
		value    formula.Expr
	}
	var all []assignment
	if len(d.Values.Items) == 0 {
		scope.Report.Errorf(n.KeyPos, "set needs variables with their values, as in {fear: fear + 1}")
	}
	for _, item := range d.Values.Items {
		if v := scope.Variable(item.Key); v != nil {
			all = append(all, assignment{v, scope.Compile(item, v.Read.Type)})
			continue
		}
		scope.Compile(item, formula.Any) // for its own errors
		if !slices.Contains(scope.Assumed, item.Key) {
			reportUndeclared(item, scope)
		}
	}
	return func(ctx *formula.Context) {
		for i := range all {
			all[i].variable.Write(ctx, all[i].value.Value(ctx))
		}
	}
}

func reportUndeclared(n *doc.Node, scope state.Scope) {
	hint := scope.Report.Suggest(n.Key, scope.VariableNames())
	if _, builtIn := scope.Name(n.Key, n.KeyPos); builtIn || hint == "" {
		hint = `; only what is declared under "vars" can be set`
	}
	scope.Report.Errorf(n.KeyPos, "there is no variable %q%s", n.Key, hint)
}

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

func groupNamed(n *doc.Node, scope state.Scope) *state.Group {
	name, ok := doc.Decode[string](scope.Report, n)
	g := scope.World.Group(name)
	if ok && g == nil && !slices.Contains(scope.Assumed, name) {
		known := append(scope.World.GroupNames(), scope.Assumed...)
		scope.Report.Errorf(n.Pos, "unknown group %q%s", name, scope.Report.Suggest(name, known))
	}
	return g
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
