// Package action compiles what behaviours and the timeline do: set, send, spawn, claim and the rest.
package action

import (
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

func groupNamed(n *doc.Node, scope state.Scope) *state.Group {
	name, ok := doc.Decode[string](scope.Report, n)
	g := scope.World.Group(name)
	if ok && g == nil && !slices.Contains(scope.Assumed, name) {
		known := append(scope.World.GroupNames(), scope.Assumed...)
		scope.Report.Errorf(n.Pos, "unknown group %q%s", name, scope.Report.Suggest(name, known))
	}
	return g
}
