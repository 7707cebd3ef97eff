// Package fsm reads behaviour files into charts, checks and draws those, and
// compiles them to machines that step an entity at a time.
//
// It knows states and transitions. A state's other settings, the actions and
// the names in expressions get their meaning from outside.
package fsm

import "github.com/jostle/jostle/internal/doc"

// File is what a behaviour file may hold.
type File struct {
	doc.Origin
	doc.Header
	Needs       []*doc.Node          `key:"needs" is:"name" help:"Groups, shapes, variables and events that come from the scene or the host, so that this file can be checked alone."`
	Initial     *doc.Node            `key:"initial" is:"name" otherwise:"the first" help:"The state to start in, at any depth."`
	Vars        doc.Named[*doc.Node] `key:"vars" is:"expression" help:"Each entity's variables, with their first values."`
	Triggers    doc.Named[*doc.Node] `key:"triggers" is:"expression" help:"Names for expressions."`
	React       *doc.Node            `key:"react" is:"reactions" help:"Actions for each event that is heard, in any state."`
	States      doc.Named[stateFile] `key:"states" help:"The states, by name. It needs at least one."`
	Transitions []transitionFile     `key:"transitions" help:"The first that holds is taken, and at most one a tick."`
}

type stateFile struct {
	doc.Origin
	States   doc.Named[stateFile] `key:"states" help:"States within this one, which inherit its settings."`
	Initial  *doc.Node            `key:"initial" is:"name" otherwise:"the first" help:"The state within it, at any depth, that entering it leads to."`
	Final    bool                 `key:"final" help:"Transitions from any leave neither it nor the states within it. One that names it still does."`
	Enter    []*doc.Node          `key:"enter" is:"action" help:"Actions on entering it."`
	Exit     []*doc.Node          `key:"exit" is:"action" help:"Actions on leaving it."`
	React    *doc.Node            `key:"react" is:"reactions" help:"Actions for each event that is heard in it, or in a state within it."`
	Settings *doc.Node            `key:",rest" is:"settings"`
}

type transitionFile struct {
	doc.Origin
	From  []*doc.Node `key:"from,required" is:"name" help:"A state, a list of states, or any. Each takes in the states within it."`
	To    *doc.Node   `key:"to,required" is:"destination" help:"A state, weights by state, or previous."`
	After *doc.Node   `key:"after" is:"expression" unit:"s" help:"The least time in the from state. A range is drawn anew on each entry."`
	Event []*doc.Node `key:"event" is:"name" help:"An event that must be heard in this tick, or a list of which one must."`
	When  *doc.Node   `key:"when" is:"expression" help:"A condition that must hold."`
	Delay *doc.Node   `key:"delay" is:"expression" unit:"s" otherwise:"0" help:"A reaction time between the trigger and the change."`
	Blend *doc.Node   `key:"blend" is:"expression" unit:"s" otherwise:"0" help:"The time over which the old state's clip, steering and numeric settings fade into the new one's."`
	Do    []*doc.Node `key:"do" is:"action" help:"Actions between those of exit and enter."`
}
