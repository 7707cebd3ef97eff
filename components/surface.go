package components

// Walker is how an entity hops over the faces of a surface at present.
type Walker struct {
	HopTime     float64 // s
	MaxTurnRate float64 // degrees a second, or Automatic
	Scale       float64 // of its size, which follows that of the faces
	Regrow      float64 // s in which a pellet that it eats grows back
	Eats        bool    // the pellet of each face that it lands on
}

// TurnLimit returns MaxTurnRate. If that is Automatic, it is half a turn in a hop.
func (w *Walker) TurnLimit() float64 { return limit(w.MaxTurnRate, 180/w.HopTime, 0) }

// Hop is where a walker is. Faces are numbered as in the surface's mesh.
type Hop struct {
	Face        int32  // whose centre it last stood on
	Next        int32  // that it is bound for; the same while it waits
	Last        int32  // that it came from, or -1
	Done, Ticks int32  // of this hop; both 0 between hops
	Pellets     uint32 // how many it has eaten
}

// Ball is how an entity rolls on a surface at present.
type Ball struct {
	Radius   float64 // m
	MaxSpeed float64 // m/s
}

// Sand is how a sheet of sand behaves at present.
type Sand struct {
	Flatten float64 // the rate at which its depth decays, a second
}
