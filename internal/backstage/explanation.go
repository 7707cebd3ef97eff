package backstage

import "github.com/jostle/jostle/components/geom"

// Explanation is why an entity does what it does.
type Explanation struct {
	Variables []Reading
	Triggers  []Trigger // out of its state, in the order of trying
	Forces    []Force
}

// Reading is an expression and its value, with a text for each column as [Field.Append] writes it.
type Reading struct {
	Expression string
	Value      []string
}

// Trigger is a transition that an entity is waiting for. Its times are in seconds.
type Trigger struct {
	Transition int // its order in the behaviour
	To, Cause  string

	Elapsed, After float64  // the time in its "from" state, and what it needs, as drawn for this entry
	Events         []string // one of which it needs
	When           string   // its condition, if it has one,
	Holds          *bool    // and whether that holds; nil if that depends on an event
	Terms          []Reading

	Delay *float64 // what is left of it, once it has been triggered
}

// Force is what one steering entry would do in the next tick.
type Force struct {
	Name         string
	Weight       float64
	Active       bool      // it has something to do, and so counts in the mean
	Acceleration geom.Vec3 // in m/s²
}
