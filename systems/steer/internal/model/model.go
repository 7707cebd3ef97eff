// Package model holds the data of the cruising kernel, for its Go version and for the generator of its assembly.
package model

import "github.com/jostle/jostle/components/geom"

// Trip is an agent on its way to a point.
type Trip struct {
	Row    int
	Within float64
	Point  geom.Vec3
}

// Tick is what is the same for all trips.
type Tick struct {
	Lasts       float64 // the time for which a force acts, in seconds
	ClosingRate float64
}
