package components

// Automatic, as a limit, makes it follow the entity's pace.
const Automatic = -1

// Agent is how a walking entity moves at present, its state's settings included.
type Agent struct {
	Radius         float64 // m
	PreferredSpeed float64 // m/s
	MaxSpeed       float64 // m/s, or Automatic
	MaxForce       float64 // of its steering, in m/s², or Automatic
	MaxTurnRate    float64 // of its facing, in degrees a second
	Push           float64 // in a contact, each yields by the other's share of their sum
	Avoidance      bool    // it turns and slows for agents and obstacles
	Collide        bool    // it pushes other agents, and is pushed

	_ [6]byte // with no padding to leave out, a column is hashed and saved where it lies
}

// SpeedLimit returns MaxSpeed, worked out if it is Automatic.
func (a *Agent) SpeedLimit() float64 { return limit(a.MaxSpeed, 1.5*a.PreferredSpeed, 2.5) }

// ForceLimit returns MaxForce, worked out if it is Automatic.
func (a *Agent) ForceLimit() float64 { return limit(a.MaxForce, 4*a.PreferredSpeed, 10) }

func limit(given, bySpeed, least float64) float64 {
	switch {
	case given >= 0:
		return given
	case bySpeed > least:
		return bySpeed
	}
	return least
}
