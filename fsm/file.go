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
	Needs       []*doc.Node          `key:"needs" is:"name" help:"Names from the scene or the host, so that this file can be checked alone."`
	Initial     *doc.Node            `key:"initial" is:"name" help:"The state to start in. By default the first."`
	Vars        doc.Named[*doc.Node] `key:"vars" is:"expression" help:"Each entity's variables, with their first values."`
	Triggers    doc.Named[*doc.Node] `key:"triggers" is:"expression" help:"Names for expressions."`
	React       *doc.Node            `key:"react" is:"reactions" help:"Actions for each event that is heard, in any state."`
	States      doc.Named[stateFile] `key:"states" help:"The states, by name."`
	Transitions []transitionFile     `key:"transitions" help:"The first that holds is taken, and at most one a tick."`
}

type stateFile struct {
	doc.Origin
	States   doc.Named[stateFile] `key:"states" help:"States within this one, which inherit its settings."`
	Initial  *doc.Node            `key:"initial" is:"name" help:"The one of those to start in. By default the first."`
	Final    bool                 `key:"final" help:"Transitions from any do not leave it."`
	Enter    []*doc.Node          `key:"enter" is:"action" help:"Actions on entering it."`
	Exit     []*doc.Node          `key:"exit" is:"action" help:"Actions on leaving it."`
	React    *doc.Node            `key:"react" is:"reactions" help:"Actions for each event that is heard in it."`
	Settings *doc.Node            `key:",rest" is:"settings"`
}

type transitionFile struct {
	doc.Origin
	From  []*doc.Node `key:"from,required" is:"name" help:"A state, a list of states, or any."`
	To    *doc.Node   `key:"to,required" is:"destination" help:"A state, weights by state, or previous."`
	After *doc.Node   `key:"after" is:"expression" help:"The time in the from state. A range is drawn anew on each entry."`
	Event []*doc.Node `key:"event" is:"name" help:"An event that must be heard in this tick, or a list of which one must."`
	When  *doc.Node   `key:"when" is:"expression" help:"A condition that must hold."`
	Delay *doc.Node   `key:"delay" is:"expression" help:"A reaction time between the trigger and the change."`
	Blend *doc.Node   `key:"blend" is:"expression" help:"The time over which the old state's clip, steering and speeds fade into the new one's."`
	Do    []*doc.Node `key:"do" is:"action" help:"Actions between those of exit and enter."`
}
