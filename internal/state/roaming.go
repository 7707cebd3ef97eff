package state

import (
	"math"

	"github.com/jostle/jostle/components/geom"
	"github.com/jostle/jostle/ecs"
	"github.com/jostle/jostle/internal/surface"
)

// Roaming is what steering, walkers, balls and sand hand on to each other.
type Roaming struct {
	Roamers *Sweep // the walkers and balls
	Urges   []Urge // by ordinal in Roamers; good only for those that are choosing, and for walkers only in a Steered group
	Stance  ecs.Component[Stance]
}

func newRoaming(w *World) Roaming {
	return Roaming{Roamers: w.NewSweep(), Stance: ecs.Register[Stance](w.World, "stance")}
}

// Land is a surface that walkers or balls live on.
type Land struct {
	*surface.Surface
	Name   string
	Shape  *Shape
	Sand   *Group  // that it is the rest surface of, or nil
	Tracks []Track // that balls have made on its sand in this tick
}

// Track is a straight part of a ball's way.
type Track struct {
	From, To, Normal geom.Vec3
	Radius           float64
}

// Stance is how a walker or ball stands on its surface.
type Stance struct {
	Normal   geom.Vec3 // smoothed
	Radius   float64
	Pace     float64 // the speed that it goes at by choice
	Hopped   int32   // the ticks of a walker's last hop, in which it was not steered
	Choosing bool    // it needs an urge in this tick
}

// Urge is how a walker or ball would like to move.
type Urge struct {
	Will      Will
	Preferred geom.Vec3 // a velocity in the plane of its stance
	Force     geom.Vec3 // an acceleration besides

	// The target that weighs most, for one that goes by the way there and not the
	// straight line. Pull is its share of the weight: negative to flee, and 0 for none.
	Pull   float64
	Quarry geom.Vec3
	Prey   ecs.Entity

	Course Course // for the next tick
}

// Will is how much steering has to say.
type Will uint8

const (
	Unsteered Will = iota // it has no entries
	Idle                  // none has anything to do
	Steered
)

// BallMass returns the mass of a ball or walker: that of a sphere of a body's usual density.
func BallMass(radius float64) float64 {
	const density = 1000 // kg/m³
	return float64(density * 4 / 3.0 * math.Pi * radius * radius * radius)
}
